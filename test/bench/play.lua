-- Plays the benchmark's book at random, and prints how many games were won. As in a playtest, prose
-- is passed over. With no games to play, it shows the book up to its first menu instead.
-- Usage: lua play.lua book.lua [GAMES]

local book, games = arg[1], tonumber(arg[2])
local random = math.random

local function pass_over(_) end

local function pick_at_random(_, first, _, second, _, third)
  local pick = random(third and 3 or 2)
  return pick == 1 and first or pick == 2 and second or third
end

local function show_and_leave(...)
  print(...)
  os.exit()
end

-- True if the hero lives.
local function fight(hero, foe_skill, foe_stamina)
  local stamina, edge = hero.stamina, hero.skill - foe_skill
  while foe_stamina > 0 and stamina > 0 do
    local lead = random(6) + random(6) - random(6) - random(6) + edge
    if lead > 0 then
      foe_stamina = foe_stamina - 2
    elseif lead < 0 then
      stamina = stamina - 2
    end
  end
  hero.stamina = stamina
  return stamina > 0
end

local function lucky(hero)
  local luck = hero.luck
  hero.luck = luck - 1
  return random(6) + random(6) <= luck
end

local say, choose = pass_over, pick_at_random
if not games then say, choose = print, show_and_leave end
local sections = assert(loadfile(book))(say, choose, fight, lucky)

math.randomseed(1)
local wins = 0
for _ = 1, games or 1 do
  local hero = {
    skill = random(6) + 6,
    stamina = random(6) + random(6) + 12,
    luck = random(6) + 6,
    gold = 0,
  }
  local section = 1
  while section do
    section = sections[section](hero)
  end
  if hero.has_won then wins = wins + 1 end
end
print(wins .. " wins")
