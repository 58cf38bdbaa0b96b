#pragma once

#include <cstdint>
#include <vector>

namespace ff {

/// Counts the games that enter each section. The interpreter does this itself, since a text-free
/// game does not signal a section to its host.
class VisitCounter {
 public:
  explicit VisitCounter(std::size_t sections) : counts_(sections) {}

  void startGame() {
    ++game_;
    sectionsEntered_ = 0;
  }

  void enter(std::size_t section) {
    SectionCount& count = counts_[section];
    count.games += std::uint64_t{count.lastGame != game_};
    count.lastGame = game_;
    ++sectionsEntered_;
  }

  std::uint64_t gamesThatEntered(std::size_t section) const { return counts_[section].games; }
  /// How many times the current game has entered a section.
  std::uint64_t sectionsEntered() const { return sectionsEntered_; }

 private:
  /// It keeps the number of the last game that entered, so a new game has no flags to clear.
  struct SectionCount {
    std::uint64_t games = 0;
    std::uint64_t lastGame = 0;
  };

  std::vector<SectionCount> counts_;
  std::uint64_t game_ = 1;
  std::uint64_t sectionsEntered_ = 0;
};

}  // namespace ff
