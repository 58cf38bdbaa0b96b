#include "vm/arena/Bout.h"

#include <limits>
#include <tuple>

namespace ff::arena {
namespace {

/// Far past what play can reach, and far from overflow.
constexpr Word kLargestCount = 1'000'000;

template <typename Term>
bool isWithin(Term value, Term first, Term last) {
  return value >= first && value <= last;
}

bool isCompassOrNone(Direction direction) {
  return direction == Direction::None || isCompass(direction);
}

bool isValid(const Fighter& fighter, const StageLayout& layout) {
  const Character first = fighter.isAlive() ? kCharacters.front() : Character::None;
  return isWithin(fighter.character, first, kCharacters.back()) && layout.holds(fighter.tile) &&
         isWithin(fighter.hp, -kLargestCount, kLargestCount) &&
         isWithin(fighter.sp, -kLargestCount, 0) && isWithin(fighter.place, 0, kMaxFighters - 1) &&
         isCompassOrNone(fighter.heading) && isWithin(fighter.waits, 0, kWaitsUntilStasis - 1) &&
         isWithin(fighter.isInStasis, 0, 1);
}

bool isValid(const Bolt& bolt, const Bout& bout) {
  return bout.layout().holds(bolt.tile) && isCompass(bolt.heading) &&
         isWithin(bolt.caster, 0, bout.fighters.size());
}

bool isValid(const Order& order) {
  return isWithin(order.action, Action::Wait, Action::Cast) &&
         isWithin(order.aim, Direction::None, Direction::Away) && isCompassOrNone(order.target);
}

bool cratesAreValid(const Bout& bout) {
  const StageLayout& layout = bout.layout();
  if (layout.crates.size() == 0) return bout.crates == 0;
  return bout.crates >= 0 && bout.crates >> (layout.width * layout.height) == 0;
}

/// Higher stamina acts first, then whoever acted longer ago, then the earlier seat.
bool actsBefore(const Fighter& a, const Fighter& b) {
  return std::tuple(-a.sp, a.place, &a) < std::tuple(-b.sp, b.place, &b);
}

/// Who acted longer ago matters only between fighters who are level now: for others to become
/// level, one of them must act first.
void renumberPlaces(Bout& bout) {
  const auto before = bout.fighters;
  for (Word seat = 0; seat < before.size(); ++seat) {
    const Fighter& fighter = before[seat];
    const auto isAhead = [&](const Fighter& other) {
      return other.isAlive() && other.sp == fighter.sp && actsBefore(other, fighter);
    };
    bout.fighters[seat].place = static_cast<Word>(std::ranges::count_if(before, isAhead));
  }
}

}  // namespace

Content Bout::contentOf(Tile tile) const {
  if (!layout().holds(tile)) return Content::OffGrid;
  if (seatAt(tile)) return Content::Fighter;
  if ((static_cast<std::uint64_t>(crates) & layout().bitOf(tile)) != 0) return Content::Crate;
  return std::ranges::count(layout().blockers, tile) > 0 ? Content::Blocker : Content::Free;
}

std::optional<Word> Bout::seatAt(Tile tile) const {
  for (Word seat = 0; seat < fighters.size(); ++seat) {
    if (fighters[seat].isAlive() && fighters[seat].tile == tile) return seat;
  }
  return std::nullopt;
}

std::optional<Word> Bout::nextSeat() const {
  if (turnsLeft == 0 || winner()) return std::nullopt;
  std::optional<Word> next;
  for (Word seat = 0; seat < fighters.size(); ++seat) {
    if (fighters[seat].isAlive() && (!next || actsBefore(fighters[seat], fighters[*next])))
      next = seat;
  }
  return next;
}

std::optional<Word> Bout::winner() const {
  if (std::ranges::count_if(fighters, &Fighter::isAlive) != 1) return std::nullopt;
  return static_cast<Word>(std::ranges::find_if(fighters, &Fighter::isAlive) - fighters.begin());
}

Bout startBout(Stage stage, Word turns) {
  Bout bout{stage, turns};
  for (const Tile crate : bout.layout().crates)
    bout.crates |= static_cast<Word>(bout.layout().bitOf(crate));
  return bout;
}

bool join(Bout& bout, Character character) {
  const Word seat = bout.fighters.size();
  if (seat >= bout.layout().spawns.size()) return false;
  bout.fighters.add({character, bout.layout().spawns[seat], startingHpOf(character), 0, seat});
  return true;
}

bool isValid(const Bout& bout) {
  const auto isValidFighter = [&](const Fighter& fighter) {
    return isValid(fighter, bout.layout());
  };
  const auto isValidBolt = [&](const Bolt& bolt) { return isValid(bolt, bout); };
  return isWithin(bout.stage, kStages.front(), kStages.back()) && bout.turnsLeft >= kNoTurnLimit &&
         cratesAreValid(bout) && bout.fighters.isValid() && bout.bolts.isValid() &&
         std::ranges::all_of(bout.fighters, isValidFighter) &&
         std::ranges::all_of(bout.bolts, isValidBolt) && isValid(bout.order);
}

void makeCanonical(Bout& bout) {
  renumberPlaces(bout);
  Word highestSp = std::numeric_limits<Word>::min();
  for (const Fighter& fighter : bout.fighters) {
    if (fighter.isAlive()) highestSp = std::max(highestSp, fighter.sp);
  }
  for (Fighter& fighter : bout.fighters) {
    if (!fighter.isAlive()) {
      fighter = {};
      continue;
    }
    fighter.sp -= highestSp;
    // The turn that it will lose resets both anyway.
    if (fighter.isInStasis != 0) {
      fighter.waits = 0;
      fighter.cycle = {};
    }
  }
  for (Bolt& bolt : bout.bolts) {
    if (bolt.caster != 0 && !bout.fighters[bolt.caster - 1].isAlive()) bolt.caster = 0;
  }
  bout.order = {};
}

}  // namespace ff::arena
