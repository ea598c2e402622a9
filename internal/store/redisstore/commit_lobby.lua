-- Commits a change to a challenge's seat, if the settings and that seat are still
-- as the caller saw them. An empty seat is a free one. Returns 1 if it committed.
--
-- The number of players is not compared, or concurrent joins would all make each
-- other retry. It matters only at the cap, where the caller must look again.
local key = KEYS[1]
local settings_field, old_settings = ARGV[1], ARGV[2]
local seat_field, old_seat, new_seat = ARGV[3], ARGV[4], ARGV[5]
local max_players = tonumber(ARGV[6])

local stored = redis.call('HMGET', key, settings_field, seat_field)
if stored[1] ~= old_settings or (stored[2] or '') ~= old_seat then
  return 0
end

if old_seat == '' then
  local players = redis.call('HLEN', key) - 1 -- one field holds the settings
  if players >= max_players then
    return 0
  end
  -- A seat starts with its place in the order of joining, which is known only now.
  new_seat = struct.pack('>H', players) .. string.sub(new_seat, 3)
end
redis.call('HSET', key, seat_field, new_seat)
return 1
