-- Advances the game clock, renews one worker's lease, and finds overdue records.
--
-- KEYS[1] is the namespace's prefix. ARGV is {worker, lease in ms, longest step in ms, grace in ms, most overdue,
-- bytes that guests have added, bytes forgiven each second}.
-- Returns {game time, 1 if it runs, 1 if the lease had lapsed, live workers, overdue records, guests' bytes,
-- percent of Redis's memory limit in use}.

local prefix, worker = KEYS[1], ARGV[1]
local lease, longest_step, grace = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local workers, deadlines = prefix .. 'workers', prefix .. 'deadlines'

-- From both ends, so that a backlog of guests' matches cannot hide a deadline that has only just passed.
local function overdue(by)
  local found = redis.call('ZRANGE', deadlines, '-inf', by, 'BYSCORE', 'LIMIT', 0, ARGV[5])
  if #found == tonumber(ARGV[5]) then
    for _, record in ipairs(redis.call('ZRANGE', deadlines, by, '-inf', 'BYSCORE', 'REV', 'LIMIT', 0, ARGV[5])) do
      found[#found + 1] = record
    end
  end
  return found
end

local function memory_percent()
  local info = redis.pcall('INFO', 'memory')
  local limit = type(info) == 'string' and tonumber(string.match(info, '\nmaxmemory:(%d+)')) or 0
  return limit > 0 and 100 * string.match(info, 'used_memory:(%d+)') / limit or 0
end

-- Nobody can move while Redis is full, so nobody's clock runs.
if redis.call('EXISTS', prefix .. 'full') == 1 then longest_step = 0 end

local time = redis.call('TIME')
local real = time[1] * 1000 + math.floor(time[2] / 1000)
local last = redis.call('HMGET', prefix .. 'clock', 'game', 'real', 'guests')
local was = tonumber(last[1]) or real
local now = was + math.max(0, math.min(real - (tonumber(last[2]) or real), longest_step))
local guests = math.floor(math.max(0, (last[3] or 0) + ARGV[6] - ARGV[7] * (now - was) / 1000))

local stored = redis.pcall('HSET', prefix .. 'clock', 'game', now, 'real', real, 'guests', guests)
if type(stored) == 'table' then
  if not string.find(stored.err, 'OOM') then return stored end
  return {was, 0, 0, redis.call('ZRANGE', workers, 0, -1), {}, guests, 0}
end

local lapsed = redis.call('ZADD', workers, now + lease, worker)
redis.call('ZREMRANGEBYSCORE', workers, '-inf', now - 1)
local alive = redis.call('ZRANGE', workers, 0, -1)
return {now, longest_step > 0 and 1 or 0, lapsed, alive, overdue(now - grace), guests, memory_percent()}
