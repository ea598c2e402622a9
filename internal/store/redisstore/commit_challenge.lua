-- Commits a change to a challenge's settings and to one seat, if both are still as
-- the caller saw them. An empty seat is a free one. Returns 1 if it committed.
--
-- The number of players is not compared, or concurrent joins would all make each
-- other retry. It matters only at the cap, where the caller must look again.
local key = KEYS[1]
local settings_field, old_settings, new_settings = ARGV[1], ARGV[2], ARGV[3]
local seat_field, old_seat, new_seat = ARGV[4], ARGV[5], ARGV[6]
local joins_field, max_players = ARGV[7], tonumber(ARGV[8])

local stored = redis.call('HMGET', key, settings_field, seat_field, joins_field)
if stored[1] ~= old_settings or (stored[2] or '') ~= old_seat then
  return 0
end

if old_seat == '' and new_seat ~= '' then
  local joins = stored[3] -- only a hosted challenge counts them, since its seats can be removed
  local players = redis.call('HLEN', key) - (joins and 2 or 1)
  if players >= max_players then
    return 0
  end
  -- A seat starts with its place in the order of joining, which is known only now.
  local place = joins and struct.pack('>I4', tonumber(joins)) or struct.pack('>H', players)
  new_seat = place .. string.sub(new_seat, #place + 1)
  if joins then
    redis.call('HSET', key, joins_field, joins + 1)
  end
end

if new_seat ~= '' then
  redis.call('HSET', key, seat_field, new_seat)
elseif old_seat ~= '' then
  redis.call('HDEL', key, seat_field)
end
if new_settings ~= old_settings then
  redis.call('HSET', key, settings_field, new_settings)
end
return 1
