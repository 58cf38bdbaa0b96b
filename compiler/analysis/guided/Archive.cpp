#include "compiler/analysis/guided/Archive.h"

#include <algorithm>
#include <map>
#include <utility>

namespace ff::analysis::deep {
namespace {

/// A turn puts a game as far back in the queue as this many more breaks of its record would.
constexpr std::uint32_t kCostOfTurn = 2;
/// One turn in so many goes to a game that stands in the section of an aim.
constexpr std::uint64_t kTurnsForEachAtAim = 3;
/// A game that leads to no aim waits behind all others.
constexpr std::uint32_t kCostOfNoWay = 1 << 20;
constexpr std::uint32_t kCombinationsPerCost = 8;
/// The first few combinations of an aim's values at a place have all the records that the place
/// has. The others have only one, for the game whose values have the highest sum, its *wealth*.
constexpr std::uint32_t kCombinationsWithExtremes = 6;
/// A variable adds at most this to a game's wealth, so that one counter cannot outweigh the rest.
constexpr Word kMaxWealthOfSlot = 100;
constexpr std::size_t kBytesPerSnapshot = 1'000;
constexpr std::uint64_t kWorkPerLookUp = 30;
constexpr std::uint64_t kWorkPerSnapshot = 200;
constexpr std::uint64_t kSlotsCopiedPerWork = 4;

}  // namespace

Moves movesOf(const GamePath* path) {
  Moves moves;
  for (; path != nullptr; path = path->before) moves.push_back(path->move);
  std::ranges::reverse(moves);
  return moves;
}

Archive::Archive(const Places& places, std::size_t maxBytes)
    : places_(places), maxBytes_(maxBytes), records_(places.size()) {
  setAims({});
}

void Archive::challenge(Record& record, std::int64_t value) {
  if (value <= record.best) return;
  record.best = value;
  cost_ = std::min(cost_, record.timesBroken++);
  broken_.push_back(&record);
}

/// Each live slot has two records: for its highest value, and for its lowest.
void Archive::challengeExtremes(std::span<Record> records, PlaceId place, const State& game) {
  for (auto record = records.begin(); const Places::LiveSlot each : places_.liveAt(place)) {
    const std::int64_t value = each.in(game);
    challenge(*record++, value);
    challenge(*record++, -value);
  }
  work_ += records.size();
}

void Archive::challengeAt(PlaceId place, const State& game, std::uint32_t length) {
  const std::span live = places_.liveAt(place);
  std::vector<Record>& records = records_[place];
  if (records.empty()) {
    records.resize((2 * live.size()) + 2);
    recordCount_ += records.size();
  }
  challengeExtremes(records, place, game);
  const auto isInUse = [&](Places::LiveSlot each) { return each.in(game) != 0; };
  challenge(records[records.size() - 2], std::ranges::count_if(live, isInUse));
  challenge(records.back(), -std::int64_t{length});
}

void Archive::challengeForAims(PlaceId place, const State& game) {
  const std::span live = places_.liveAt(place);
  for (std::size_t index = 0; index < aims_.size(); ++index) {
    const auto& [slots, distances] = aims_[index];
    if (distances[game.section] == Places::kNoWay) continue;
    const std::uint64_t aimAndPlace = mix(mix(1, index), place);
    std::uint64_t hash = aimAndPlace;
    std::int64_t wealth = 0;
    auto aimed = slots.begin();
    for (const Places::LiveSlot each : live) {
      while (aimed != slots.end() && *aimed < each.slot) ++aimed;
      if (aimed != slots.end() && *aimed == each.slot) hash = mix(hash, each.in(game));
      wealth += std::min(each.in(game), kMaxWealthOfSlot);
    }
    work_ += kWorkPerLookUp + live.size();
    if (hash == aimAndPlace) continue;

    std::vector<Record>& records = aimRecords_[hash];
    if (records.empty()) {
      const std::uint32_t earlier = combinations_[aimAndPlace]++;
      records.resize(earlier < kCombinationsWithExtremes ? (2 * live.size()) + 1 : 1,
                     {.timesBroken = earlier / kCombinationsPerCost});
      aimRecordCount_ += records.size() + 1;
    }
    // The comparison also guards against two places with one hash.
    if (records.size() > 2 * live.size()) challengeExtremes(records, place, game);
    challenge(records.back(), wealth);
  }
}

bool Archive::hasRoomFor(const State& game) {
  const std::size_t bytes =
      kBytesPerSnapshot + (game.slots.size() * sizeof(Word)) + game.texts.bytes();
  const std::size_t records = (recordCount_ + aimRecordCount_) * sizeof(Record);
  const auto fits = [&] { return records + ((turns_.size() + 1) * bytes) <= maxBytes_; };
  if (fits() || turnsGiven_ < nextSweepAt_) return fits();
  std::erase_if(turns_, [](const Turn& turn) { return turn.snapshot.expired(); });
  std::erase_if(atAims_, [](const auto& snapshot) { return snapshot.expired(); });
  std::ranges::make_heap(turns_, std::greater{}, &Turn::rank);
  nextSweepAt_ = turnsGiven_ + (turns_.size() / 2);
  return fits();
}

bool Archive::consider(const State& game, const GamePath* path, const Observations& latest) {
  const std::optional<PlaceId> place = places_.of(game);
  if (!place || !hasRoomFor(game)) return false;
  broken_.clear();
  cost_ = kCostOfNoWay;
  challengeAt(*place, game, path != nullptr ? path->length : 0);
  challengeForAims(*place, game);
  for (const Address gap : latest.narrowed)
    challenge(branchRecords_[gap], -std::int64_t{latest.gaps[gap]});
  if (broken_.empty()) return false;

  const auto snapshot = std::make_shared<const Snapshot>(Snapshot{game, path});
  for (Record* record : broken_) record->holder = snapshot;
  admit(snapshot, cost_);
  work_ += kWorkPerSnapshot + (game.slots.size() / kSlotsCopiedPerWork);
  return true;
}

void Archive::admit(const std::shared_ptr<const Snapshot>& snapshot, std::uint32_t cost) {
  enqueue(snapshot, cost);
  if (!aims_.empty() && distances_[snapshot->game.section] == 0) atAims_.emplace_front(snapshot);
}

void Archive::enqueue(const std::shared_ptr<const Snapshot>& snapshot, std::uint32_t cost) {
  const std::uint32_t distance = distances_[snapshot->game.section];
  turns_.push_back(
      {{cost + (distance == Places::kNoWay ? kCostOfNoWay : 0), distance, turnsGiven_++},
       snapshot});
  std::ranges::push_heap(turns_, std::greater{}, &Turn::rank);
}

std::shared_ptr<const Archive::Snapshot> Archive::next() {
  if (++turnsTaken_ % kTurnsForEachAtAim == 0) {
    if (std::shared_ptr<const Snapshot> snapshot = nextAtAim()) return snapshot;
  }
  while (!turns_.empty()) {
    std::ranges::pop_heap(turns_, std::greater{}, &Turn::rank);
    const Turn turn = std::move(turns_.back());
    turns_.pop_back();
    std::shared_ptr<const Snapshot> snapshot = turn.snapshot.lock();
    if (!snapshot) continue;
    enqueue(snapshot, (std::get<0>(turn.rank) % kCostOfNoWay) + kCostOfTurn);
    work_ += kWorkPerSnapshot + (snapshot->game.slots.size() / kSlotsCopiedPerWork);
    return snapshot;
  }
  return nullptr;
}

std::shared_ptr<const Archive::Snapshot> Archive::nextAtAim() {
  for (; !atAims_.empty(); atAims_.pop_front()) {
    std::shared_ptr<const Snapshot> snapshot = atAims_.front().lock();
    if (!snapshot) continue;
    atAims_.pop_front();
    atAims_.emplace_back(snapshot);
    return snapshot;
  }
  return nullptr;
}

void Archive::setAims(std::span<const Aim> aims) {
  std::map<std::vector<Slot>, std::vector<Word>> sectionsBySlots;
  std::vector<Word> sections;
  for (const auto& [section, slots] : aims) {
    sectionsBySlots[slots].push_back(section);
    sections.push_back(section);
  }
  aims_.clear();
  for (const auto& [slots, where] : sectionsBySlots)
    aims_.push_back({slots, places_.distancesTo(where)});
  distances_ = places_.distancesTo(sections);
  if (aims.empty()) std::ranges::fill(distances_, 0);

  // The games that are kept compete for the new records, and start level.
  std::vector<std::shared_ptr<const Snapshot>> kept;
  for (const Turn& turn : std::exchange(turns_, {})) {
    if (auto snapshot = turn.snapshot.lock()) kept.push_back(std::move(snapshot));
  }
  atAims_.clear();
  aimRecords_.clear();
  aimRecordCount_ = 0;
  combinations_.clear();
  for (const std::shared_ptr<const Snapshot>& snapshot : kept) {
    broken_.clear();
    const std::optional<PlaceId> place = places_.of(snapshot->game);
    if (place && hasRoomFor(snapshot->game)) challengeForAims(*place, snapshot->game);
    for (Record* record : broken_) record->holder = snapshot;
    admit(snapshot, broken_.empty() ? 2 * kCostOfTurn : 0);
  }
}

std::map<Slot, SeenValues> Archive::seenValues() const {
  std::map<Slot, SeenValues> seen;
  for (PlaceId section = 0; section < distances_.size(); ++section) {
    if (records_[section].empty()) continue;
    auto record = records_[section].begin();
    for (const Places::LiveSlot each : places_.liveAt(section)) {
      const auto high = static_cast<Word>((record++)->best);
      const auto low = static_cast<Word>(-(record++)->best);
      SeenValues& values = seen[each.slot];
      values.range = hull(values.range, {low, high});
      values.isFixedByPlace &= low == high;
    }
  }
  return seen;
}

}  // namespace ff::analysis::deep
