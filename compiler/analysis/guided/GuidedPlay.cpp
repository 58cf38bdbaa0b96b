#include "compiler/analysis/guided/GuidedPlay.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

namespace ff::analysis::deep {
namespace {

/// A run ends after so many moves in a row that break no record.
constexpr int kPatience = 24;
constexpr int kMaxMovesPerRun = 400;
constexpr std::uint32_t kMaxMovesPerGame = 10'000;
constexpr int kMovesOfWandering = 300;
/// Wandering gets at most one part in this many of the work.
constexpr std::uint64_t kWanderingShare = 5;
constexpr std::size_t kSuspectsPerSet = 4;
constexpr std::size_t kMaxSetsOfSuspects = 2'000;
/// Play has gone stale once each kept game has had about this many runs that broke no record.
constexpr std::size_t kIdleRunsPerGame = 16;
constexpr std::size_t kLeastIdleRuns = 2'000;
constexpr std::uint64_t kWorkPerEntry = 4;

}  // namespace

GuidedPlay::GuidedPlay(const Book& book, const Reduction& reduction, std::size_t maxBytes)
    : places_(book, reduction),
      player_(book),
      guesser_(book),
      archive_(std::in_place, places_, maxBytes / 4 * 3),
      maxPaths_(maxBytes / 4 / sizeof(GamePath)),
      game_(player_.newGame()),
      entries_(reduction.flows.size()),
      wasOffered_(book.code().size()) {
  archive_->consider(game_, nullptr, player_.observations());
}

bool GuidedPlay::run(std::span<const Aim> aims, std::uint64_t work, BudgetWatch& watch) try {
  const std::uint64_t end = this->work() + work;
  watch_ = &watch;
  archive_->setAims(aims);
  for (std::size_t idleRuns = 0; this->work() < end;) {
    const std::shared_ptr<const Archive::Snapshot> start = archive_->next();
    if (!start || paths_.size() >= maxPaths_ ||
        idleRuns > kLeastIdleRuns + (kIdleRunsPerGame * archive_->size()))
      return false;
    idleRuns = playOnFrom(*start) ? 0 : idleRuns + 1;
    paths_.resize(pathsInUse_);
  }
  return true;
} catch (const BudgetSpent&) {
  return false;
}

/// Returns whether it has broken a record.
bool GuidedPlay::playOnFrom(const Archive::Snapshot& start) {
  game_ = start.game;
  path_ = start.path;
  guesser_.beginRun(path_ != nullptr ? path_->move.luck : 0);
  std::optional<Word> lastNewsAt;
  for (int moves = 0, idle = 0; moves < kMaxMovesPerRun && idle < kPatience; ++moves) {
    makeMove();
    if (isOver(game_) || !archive_->leadsToAim(game_) || path_->length >= kMaxMovesPerGame)
      return lastNewsAt.has_value();
    ++idle;
    if (!archive_->consider(game_, path_, player_.observations())) continue;
    pathsInUse_ = paths_.size();
    lastNewsAt = game_.section;
    idle = 0;
  }
  if (places_.areInOneCycle(lastNewsAt.value_or(start.game.section), game_.section) &&
      kWanderingShare * wanderingWork_ <= work()) {
    const std::uint64_t before = work();
    wander();
    wanderingWork_ += work() - before;
  }
  return lastNewsAt.has_value();
}

void GuidedPlay::makeMove() {
  const Move move = guesser_.guess(game_);
  path_ = &paths_.emplace_back(GamePath{path_, move, path_ != nullptr ? path_->length + 1 : 1});
  const std::uint64_t before = work();
  player_.play(game_, move);
  watch_->spend(work() - before);
  guesser_.learn(player_.observations());
  ownWork_ += kWorkPerEntry * game_.menu.size();
  observe();
}

void GuidedPlay::observe() {
  if (game_.signal == Signal::Section) keepIfShorter(entries_[game_.section]);
  if (game_.signal == Signal::Finished) outcomes_.insert(game_.outcome);
  if (game_.signal == Signal::Menu) {
    for (const MenuEntry& entry : menuOf(game_)) {
      if (entry.isEnabled) wasOffered_[entry.key] = true;
    }
  }
  if (game_.signal != Signal::Failed) return;
  if (game_.stalledAt) return keepIfShorter(stalls_[game_.section]);
  std::vector<Address> where = game_.calls;
  where.push_back(game_.next);
  keepIfShorter(failures_[where]);
}

void GuidedPlay::keepIfShorter(const GamePath*& kept) {
  if (kept != nullptr && kept->length <= path_->length) return;
  kept = path_;
  pathsInUse_ = paths_.size();
}

/// Plays on, to see whether the game ever ends or leaves its cycle of sections.
void GuidedPlay::wander() {
  const Word first = game_.section;
  std::set<Word> sections;
  absl::flat_hash_set<std::uint64_t> states;
  for (int moves = 0; moves < kMovesOfWandering; ++moves) {
    if (moves % kPatience == 0) guesser_.beginRun(path_->move.seed);
    makeMove();
    if (isOver(game_) || !places_.areInOneCycle(first, game_.section)) return;
    if (2 * moves < kMovesOfWandering) continue;
    sections.insert(game_.section);
    states.insert(places_.fingerprintOf(game_));
  }
  suspect(sections, states.size());
}

void GuidedPlay::suspect(const std::set<Word>& sections, std::size_t states) {
  if (suspects_.size() >= kMaxSetsOfSuspects && !suspects_.contains(sections)) return;
  std::vector<Suspect>& best = suspects_[sections];
  const auto rankOf = [](const Suspect& each) { return std::pair(each.states, each.path->length); };
  const Suspect latest{path_, states};
  const auto position = std::ranges::upper_bound(best, rankOf(latest), {}, rankOf);
  if (position - best.begin() == kSuspectsPerSet) return;
  best.insert(position, latest);
  best.resize(std::min(best.size(), kSuspectsPerSet));
  pathsInUse_ = paths_.size();
}

}  // namespace ff::analysis::deep
