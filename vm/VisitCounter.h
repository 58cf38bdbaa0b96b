#pragma once

#include <cstdint>
#include <vector>

namespace ff {

/// Where games go, noted by the interpreter itself, since a text-free game does not stop to say.
class VisitCounter {
 public:
  explicit VisitCounter(std::size_t sections) : counts_(sections) {}

  void startGame() {
    ++game_;
    length_ = 0;
  }

  void enter(std::size_t section) {
    Count& count = counts_[section];
    count.games += std::uint64_t{count.lastGame != game_};
    count.lastGame = game_;
    ++length_;
  }

  std::uint64_t gamesThatEntered(std::size_t section) const { return counts_[section].games; }
  /// How many times the current game has entered a section.
  std::uint64_t length() const { return length_; }

 private:
  /// Naming the last game spares a new one from clearing a flag for each section.
  struct Count {
    std::uint64_t games = 0;
    std::uint64_t lastGame = 0;
  };

  std::vector<Count> counts_;
  std::uint64_t game_ = 1;
  std::uint64_t length_ = 0;
};

}  // namespace ff
