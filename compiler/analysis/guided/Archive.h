#pragma once

#include <deque>
#include <map>
#include <memory>
#include <unordered_map>

#include "compiler/analysis/guided/Places.h"
#include "compiler/analysis/guided/Player.h"

namespace ff::analysis::deep {

/// Something that no game has done yet: it lies in this section, behind conditions that read these
/// slots.
struct Aim {
  Word section = 0;
  /// In order.
  std::vector<Slot> slots;

  auto operator<=>(const Aim&) const = default;
};

struct SeenValues {
  ValueRange range = kNoValues;
  /// All games that entered the same section had the same value.
  bool isFixedByPlace = true;
};

/// A game as its last move and the game before that, so that games share their beginnings.
struct GamePath {
  /// Null for the first move.
  const GamePath* before = nullptr;
  Move move;
  std::uint32_t length = 1;
};

/// Null is the game without moves.
Moves movesOf(const GamePath* path);

/// The games that are worth playing on from. A game is kept for as long as it holds a *record*: the
/// highest or lowest value of a variable at some place, the most variables in use there, the fewest
/// moves, or the least distance of a branch. So a game that has found a rare item, or saved its
/// gold, is carried through the book. Games that differ in the slots of an aim have records of
/// their own.
class Archive {
 public:
  struct Snapshot {
    State game;
    const GamePath* path = nullptr;
  };

  Archive(const Places& places, std::size_t maxBytes);

  /// Keeps the game if it breaks a record, and returns whether it does. `latest` is what its last
  /// move has shown.
  bool consider(const State& game, const GamePath* path, const Observations& latest);
  /// The game whose turn it is. Those that hold a record which has seldom been broken go first, and
  /// then those that are near an aim. Null if there is none.
  std::shared_ptr<const Snapshot> next();

  /// From now on, only games that may get to one of these are played on. With none, all are.
  void setAims(std::span<const Aim> aims);
  bool leadsToAim(const State& game) const { return distances_[game.section] != Places::kNoWay; }

  /// About how many games it keeps.
  std::size_t size() const { return turns_.size(); }
  /// By slot, the values that games have had on entering sections.
  std::map<Slot, SeenValues> seenValues() const;
  /// In the units of `Player::work`.
  std::uint64_t work() const { return work_; }

 private:
  struct Record {
    std::int64_t best = std::numeric_limits<std::int64_t>::min();
    std::uint32_t timesBroken = 0;
    std::shared_ptr<const Snapshot> holder;
  };
  struct Turn {
    /// The lowest goes first.
    std::tuple<std::uint32_t, std::uint32_t, std::uint64_t> rank;
    std::weak_ptr<const Snapshot> snapshot;
  };
  struct ActiveAim {
    std::vector<Slot> slots;
    std::vector<std::uint32_t> distances;
  };

  void challenge(Record& record, std::int64_t value);
  void challengeExtremes(std::span<Record> records, PlaceId place, const State& game);
  void challengeAt(PlaceId place, const State& game, std::uint32_t length);
  void challengeForAims(PlaceId place, const State& game);
  void admit(const std::shared_ptr<const Snapshot>& snapshot, std::uint32_t cost);
  void enqueue(const std::shared_ptr<const Snapshot>& snapshot, std::uint32_t cost);
  std::shared_ptr<const Snapshot> nextAtAim();
  bool hasRoomFor(const State& game);

  const Places& places_;
  std::size_t maxBytes_;
  /// By place.
  std::vector<std::vector<Record>> records_;
  std::size_t recordCount_ = 0;
  /// By the index of a gap.
  std::unordered_map<Address, Record> branchRecords_;
  std::vector<ActiveAim> aims_;
  /// By a hash of the aim, the place and the values.
  absl::flat_hash_map<std::uint64_t, std::vector<Record>> aimRecords_;
  std::size_t aimRecordCount_ = 0;
  /// By a hash of the aim and the place, how many combinations of values have been seen.
  absl::flat_hash_map<std::uint64_t, std::uint32_t> combinations_;
  std::vector<std::uint32_t> distances_;

  /// A heap. It has one turn for each snapshot, and some for snapshots that are gone.
  std::vector<Turn> turns_;
  /// The snapshots in the sections of aims, which also take turns among themselves.
  std::deque<std::weak_ptr<const Snapshot>> atAims_;
  std::uint64_t turnsGiven_ = 0;
  std::uint64_t turnsTaken_ = 0;
  std::uint64_t nextSweepAt_ = 0;
  std::uint64_t work_ = 0;

  // For the game that is being considered.
  std::vector<Record*> broken_;
  std::uint32_t cost_ = 0;
};

}  // namespace ff::analysis::deep
