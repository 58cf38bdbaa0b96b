#include "vm/arena/Turn.h"

#include "vm/arena/Aim.h"

namespace ff::arena {
namespace {

/// What comes with the damage.
struct Blow {
  Word damage = 1;
  bool knocksBack = true;
  bool stuns = false;
  bool canBeBlocked = false;
};

constexpr Blow kAttack{.canBeBlocked = true};
constexpr Blow kLunge;
constexpr Blow kLeech{.knocksBack = false};
constexpr Blow kTele{.damage = kTeleDamage, .knocksBack = false, .canBeBlocked = true};
constexpr Blow kStomp{.stuns = true};
constexpr Blow kBoltContact{.stuns = true};

/// Runs one turn.
class Referee {
 public:
  Referee(Bout& bout, Word seat)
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

    settleContacts();
    for (Word index = 0; index < olderBolts_; ++index) {
      Bolt& bolt = bout_.bolts[index];
      bolt.tile = bolt.tile.next(bolt.heading);
    }
    settleContacts();

    if (bout_.turnsLeft != kNoTurnLimit) --bout_.turnsLeft;
    std::ranges::transform(bout_.fighters, turn_.tiles.begin(), &Fighter::tile);
    makeCanonical(bout_);
    return turn_;
  }

 private:
  // ---- Actions

  void act() {
    const Direction way = directionOf(bout_.order, bout_, turn_.seat);
    if (way == Direction::None) {
      actWithoutDirection();
      return;
    }
    face(way);
    switch (turn_.action) {
      case Action::Dash: actor_.tile = slide(actor_.tile, way); break;
      case Action::Push: push(actor_.tile.next(way), way); break;
      case Action::Attack: strike(actor_.tile.next(way), way, kAttack); break;
      case Action::Cast: cast(way); break;
      default: shift(actor_, way);
    }
  }

  void actWithoutDirection() {
    if (actor_.waits == kWaitsUntilStasis) actor_.isInStasis = 1;
    if (turn_.action != Action::Cast) return;
    if (actor_.character == Character::Patience) tele();
    if (actor_.character == Character::Goat) {
      for (const Direction way : kCompass) strike(actor_.tile.next(way), way, kStomp);
    }
  }

  void face(Direction way) { actor_.heading = turn_.direction = way; }

  void push(Tile tile, Direction way) {
    if (Fighter* victim = fighterAt(tile)) {
      victim->tile = slide(tile, way);
      victim->isInStasis = 1;
    } else if (bout_.contentOf(tile) == Content::Crate) {
      const Tile end = slide(tile, way);
      flipCrate(tile);
      flipCrate(end);
    }
  }

  // ---- Casts

  void cast(Direction way) {
    if (actor_.character == Character::Lancer) lunge(way);
    if (actor_.character == Character::Sin) leech(way);
    if (actor_.character == Character::Pest)
      bout_.bolts.add({actor_.tile.next(way), way, turn_.seat + 1});
  }

  void lunge(Direction way) {
    actor_.tile = slide(actor_.tile, way, kLungeSlide);
    strike(actor_.tile.next(way), way, kLunge);
  }

  void leech(Direction way) {
    Tile tile = actor_.tile.next(way);
    for (Word reach = 1; reach < kLeechReach && bout_.isFree(tile); ++reach) tile = tile.next(way);
    if (bout_.seatAt(tile) && actor_.hp < startingHpOf(actor_.character)) ++actor_.hp;
    strike(tile, way, kLeech);
  }

  void tele() {
    if (const std::optional<Landing> landing = landingOf(bout_, turn_.seat)) {
      actor_.tile = landing->tile;
      face(landing->facing);
      strike(actor_.tile.next(landing->facing), landing->facing, kTele);
    }
  }

  // ---- Blows

  void strike(Tile tile, Direction way, const Blow& blow) {
    if (bout_.contentOf(tile) == Content::Crate) flipCrate(tile);
    Fighter* victim = fighterAt(tile);
    if (victim == nullptr) return;
    if (blow.canBeBlocked && blocks(*victim)) {
      turn_.wasBlocked = true;
      shift(actor_, opposite(way));
      actor_.isInStasis = 1;
      return;
    }
    victim->hp -= blow.damage;
    if (blow.knocksBack && victim->isAlive()) shift(*victim, way);
    if (blow.stuns) victim->isInStasis = 1;
  }

  bool blocks(const Fighter& defender) const {
    return defender.isInStasis == 0 && defender.sp >= spBeforePaying_ - kBlockMargin;
  }

  /// A contact can knock a fighter onto an older bolt, so each search starts from the oldest.
  void settleContacts() {
    const auto isInContact = [&](const Bolt& bolt) { return !bout_.isFree(bolt.tile); };
    while (true) {
      Bolt* found = std::ranges::find_if(bout_.bolts, isInContact);
      if (found == bout_.bolts.end()) return;
      const Bolt bolt = *found;
      if (found - bout_.bolts.begin() < olderBolts_) --olderBolts_;
      bout_.bolts.remove(found);
      strike(bolt.tile, bolt.heading, kBoltContact);
    }
  }

  // ---- The grid

  void shift(Fighter& fighter, Direction way) const {
    if (bout_.isFree(fighter.tile.next(way))) fighter.tile = fighter.tile.next(way);
  }

  Tile slide(Tile tile, Direction way, Word most = kLongestSide) const {
    for (; most > 0 && bout_.isFree(tile.next(way)); --most) {
      tile = tile.next(way);
      if (std::ranges::count(bout_.bolts, tile, &Bolt::tile) > 0) break;
    }
    return tile;
  }

  Fighter* fighterAt(Tile tile) {
    const std::optional<Word> seat = bout_.seatAt(tile);
    return seat ? &bout_.fighters[*seat] : nullptr;
  }

  void flipCrate(Tile tile) { bout_.crates ^= static_cast<Word>(bout_.plan().bitOf(tile)); }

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
  return seat ? Referee(bout, *seat).run() : Turn{};
}

}  // namespace ff::arena
