-- Stores a challenge's first fields unless it has settings, and returns the settings that it then has.
local key = KEYS[1]
local lifetime_ms, settings_field, settings = ARGV[1], ARGV[2], ARGV[3] -- any other fields follow, each with its value

local stored = redis.call('HGET', key, settings_field)
if stored then
  return stored
end
redis.call('HSET', key, unpack(ARGV, 2))
redis.call('PEXPIRE', key, lifetime_ms)
return settings
