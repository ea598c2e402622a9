-- Commits a move if the game is still as the caller saw it.
local key = KEYS[1]
local old_header, new_header, old_size, move, renewal_ms = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4], ARGV[5]
local read_size = ARGV[6]

if redis.call('GETRANGE', key, 0, #old_header - 1) ~= old_header then
  -- A client sends a command again when its reply is lost. The move's random
  -- token shows whether the first attempt went in, whatever followed it.
  if move ~= '' and redis.call('GETRANGE', key, old_size, old_size + #move - 1) == move then
    return 'committed'
  end
  return 'stale' .. redis.call('GETRANGE', key, 0, read_size - 1)
end
if redis.call('STRLEN', key) ~= old_size then
  return 'damaged'
end

redis.call('APPEND', key, move)
redis.call('SETRANGE', key, 0, new_header)
if renewal_ms ~= '0' then
  redis.call('PEXPIRE', key, renewal_ms)
end
return 'committed'
