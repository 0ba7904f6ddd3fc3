#!lua flags=allow-oom
-- One step of a backup. It runs on a full Redis too, which is when a backup is most wanted.
--
-- KEYS[1] is the namespace's prefix. ARGV is {the backup's id, step, budget, keys without the prefix...}.
-- While the key `backup` exists, batch.lua adds every key that it writes to the set `backup:changed`.
--
-- Returns {finished, msgpack list of {key, type, expiry time or -1, contents}}, or nil if the backup has been
-- replaced by another or has been idle for too long. A step ends once it has read `budget` items.

local prefix, id, step, budget = KEYS[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local mark, changed = prefix .. 'backup', prefix .. 'backup:changed'
local IDLE_SECONDS = 60
local READERS = {
  string = function(key) return {redis.call('GET', key)} end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
  none = function() return {} end,
}
local copies = {}

local function copy(name)
  local key = prefix .. name
  local kind = redis.call('TYPE', key).ok
  local contents = READERS[kind](key)
  copies[#copies + 1] = {name, kind, redis.call('PEXPIRETIME', key), contents}
  budget = budget - 10 - #contents
end

local function catch_up()
  while budget > 0 do
    local name = redis.call('SPOP', changed)
    if not name then
      -- Every copy is now up to date, so this is the backup's moment. These two change all the time.
      copy('deadlines')
      copy('clock')
      redis.call('DEL', mark)
      return 1
    end
    copy(name)
  end
  return 0
end

if step == 'begin' then
  redis.call('DEL', changed)
elseif redis.call('GET', mark) ~= id then
  return nil
end
redis.call('SET', mark, id, 'EX', IDLE_SECONDS)
redis.call('EXPIRE', changed, 2 * IDLE_SECONDS)
for i = 4, #ARGV do
  if budget > 0 then copy(ARGV[i]) end
end
local finished = step == 'catch-up' and catch_up() or 0
return {finished, cmsgpack.pack(copies)}
