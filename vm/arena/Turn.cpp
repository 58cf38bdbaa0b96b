#include "vm/arena/Turn.h"

#include "vm/arena/Aim.h"

namespace ff::arena {
namespace {

/// What a hit does to its victim.
struct HitEffect {
  Word damage = 1;
  bool knocksBack = true;
  bool stuns = false;
  bool canBeBlocked = false;
};

constexpr HitEffect kAttack{.canBeBlocked = true};
constexpr HitEffect kLunge;
constexpr HitEffect kLeech{.knocksBack = false};
constexpr HitEffect kTele{.damage = kTeleDamage, .knocksBack = false, .canBeBlocked = true};
constexpr HitEffect kStomp{.stuns = true};
constexpr HitEffect kBoltHit{.stuns = true};

/// Runs one turn.
class TurnResolver {
 public:
  TurnResolver(Bout& bout, Word seat)
      : bout_(bout),
        actor_(bout.fighters[seat]),
        spBeforePaying_(actor_.sp),
        olderBolts_(bout.bolts.size()),
        turn_{seat, actor_.isInStasis != 0 ? Action::Stasis : bout.order.action} {}

  Turn run() {
    actor_.sp -= costOf(turn_.action);
    actor_.place = kMaxFighters;
    actor_.isInStasis = 0;
    actor_.waits = turn_.action == Action::Wait ? actor_.waits + 1 : 0;
    actor_.cycle = turn_.action == Action::Stasis ? Cycle{} : bout_.order.cycle;
    if (turn_.action != Action::Stasis) act();

    resolveBoltHits();
    for (Word index = 0; index < olderBolts_; ++index) {
      Bolt& bolt = bout_.bolts[index];
      bolt.tile = bolt.tile.next(bolt.heading);
    }
    resolveBoltHits();

    if (bout_.turnsLeft != kNoTurnLimit) --bout_.turnsLeft;
    std::ranges::transform(bout_.fighters, turn_.tiles.begin(), &Fighter::tile);
    makeCanonical(bout_);
    return turn_;
  }

 private:
  // ---- Actions

  void act() {
    const Direction direction = directionOf(bout_.order, bout_, turn_.seat);
    if (direction == Direction::None) {
      actWithoutDirection();
      return;
    }
    face(direction);
    switch (turn_.action) {
      case Action::Dash: actor_.tile = slide(actor_.tile, direction); break;
      case Action::Push: push(actor_.tile.next(direction), direction); break;
      case Action::Attack: strike(actor_.tile.next(direction), direction, kAttack); break;
      case Action::Cast: cast(direction); break;
      default: shift(actor_, direction);
    }
  }

  void actWithoutDirection() {
    if (actor_.waits == kWaitsUntilStasis) actor_.isInStasis = 1;
    if (turn_.action != Action::Cast) return;
    if (actor_.character == Character::Patience) tele();
    if (actor_.character == Character::Goat) {
      for (const Direction direction : kCompass)
        strike(actor_.tile.next(direction), direction, kStomp);
    }
  }

  void face(Direction direction) { actor_.heading = turn_.direction = direction; }

  void push(Tile tile, Direction direction) {
    if (Fighter* victim = fighterAt(tile)) {
      victim->tile = slide(tile, direction);
      victim->isInStasis = 1;
    } else if (bout_.contentOf(tile) == Content::Crate) {
      const Tile end = slide(tile, direction);
      flipCrate(tile);
      flipCrate(end);
    }
  }

  // ---- Casts

  void cast(Direction direction) {
    if (actor_.character == Character::Lancer) lunge(direction);
    if (actor_.character == Character::Sin) leech(direction);
    if (actor_.character == Character::Pest)
      bout_.bolts.add({actor_.tile.next(direction), direction, turn_.seat + 1});
  }

  void lunge(Direction direction) {
    actor_.tile = slide(actor_.tile, direction, kLungeSlide);
    strike(actor_.tile.next(direction), direction, kLunge);
  }

  void leech(Direction direction) {
    Tile tile = actor_.tile.next(direction);
    for (Word reach = 1; reach < kLeechReach && bout_.isFree(tile); ++reach)
      tile = tile.next(direction);
    if (bout_.seatAt(tile) && actor_.hp < startingHpOf(actor_.character)) ++actor_.hp;
    strike(tile, direction, kLeech);
  }

  void tele() {
    if (const std::optional<Landing> landing = landingOf(bout_, turn_.seat)) {
      actor_.tile = landing->tile;
      face(landing->facing);
      strike(actor_.tile.next(landing->facing), landing->facing, kTele);
    }
  }

  // ---- Hits

  void strike(Tile tile, Direction direction, const HitEffect& effect) {
    if (bout_.contentOf(tile) == Content::Crate) flipCrate(tile);
    Fighter* victim = fighterAt(tile);
    if (victim == nullptr) return;
    if (effect.canBeBlocked && blocks(*victim)) {
      turn_.wasBlocked = true;
      shift(actor_, opposite(direction));
      actor_.isInStasis = 1;
      return;
    }
    victim->hp -= effect.damage;
    if (effect.knocksBack && victim->isAlive()) shift(*victim, direction);
    if (effect.stuns) victim->isInStasis = 1;
  }

  bool blocks(const Fighter& defender) const {
    return defender.isInStasis == 0 && defender.sp >= spBeforePaying_ - kBlockMargin;
  }

  /// A contact can knock a fighter onto an older bolt, so each search starts from the oldest.
  void resolveBoltHits() {
    const auto isInContact = [&](const Bolt& bolt) { return !bout_.isFree(bolt.tile); };
    while (true) {
      Bolt* found = std::ranges::find_if(bout_.bolts, isInContact);
      if (found == bout_.bolts.end()) return;
      const Bolt bolt = *found;
      if (found - bout_.bolts.begin() < olderBolts_) --olderBolts_;
      bout_.bolts.remove(found);
      strike(bolt.tile, bolt.heading, kBoltHit);
    }
  }

  // ---- The grid

  void shift(Fighter& fighter, Direction direction) const {
    if (bout_.isFree(fighter.tile.next(direction))) fighter.tile = fighter.tile.next(direction);
  }

  Tile slide(Tile tile, Direction direction, Word most = kLongestSide) const {
    for (; most > 0 && bout_.isFree(tile.next(direction)); --most) {
      tile = tile.next(direction);
      if (std::ranges::count(bout_.bolts, tile, &Bolt::tile) > 0) break;
    }
    return tile;
  }

  Fighter* fighterAt(Tile tile) {
    const std::optional<Word> seat = bout_.seatAt(tile);
    return seat ? &bout_.fighters[*seat] : nullptr;
  }

  void flipCrate(Tile tile) { bout_.crates ^= static_cast<Word>(bout_.layout().bitOf(tile)); }

  Bout& bout_;
  Fighter& actor_;
  Word spBeforePaying_;
  /// How many of the bolts were cast before this turn.
  Word olderBolts_;
  Turn turn_;
};

}  // namespace

Turn takeTurn(Bout& bout) {
  const std::optional<Word> seat = bout.nextSeat();
  return seat ? TurnResolver(bout, *seat).run() : Turn{};
}

}  // namespace ff::arena
