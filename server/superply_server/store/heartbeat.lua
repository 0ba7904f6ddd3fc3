-- Advances the game clock, renews one worker's lease, and finds overdue records.
--
-- KEYS[1] is the namespace's prefix. ARGV is {worker, lease in ms, longest step in ms, grace in ms, most overdue}.
-- Returns {game time, 1 if the lease had lapsed, live workers, overdue records}.

local prefix, worker = KEYS[1], ARGV[1]
local lease, longest_step, grace = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local workers = prefix .. 'workers'

local time = redis.call('TIME')
local real = time[1] * 1000 + math.floor(time[2] / 1000)
local last = redis.call('HMGET', prefix .. 'clock', 'game', 'real')
local was = tonumber(last[1]) or real
local now = was + math.max(0, math.min(real - (tonumber(last[2]) or real), longest_step))

local stored = redis.pcall('HSET', prefix .. 'clock', 'game', now, 'real', real)
if type(stored) == 'table' then
  if not string.find(stored.err, 'OOM') then return stored end
  -- Nobody can move while Redis is full, so nobody's clock runs.
  return {was, 0, redis.call('ZRANGE', workers, 0, -1), {}}
end

local lapsed = redis.call('ZADD', workers, now + lease, worker)
redis.call('ZREMRANGEBYSCORE', workers, '-inf', now - 1)
local overdue = redis.call('ZRANGE', prefix .. 'deadlines', '-inf', now - grace, 'BYSCORE', 'LIMIT', 0, ARGV[5])
return {now, lapsed, redis.call('ZRANGE', workers, 0, -1), overdue}
