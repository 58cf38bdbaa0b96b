#pragma once

#include <cstdint>
#include <vector>

namespace ff {

/// Where games go, noted by the interpreter itself, since a text-free game does not stop to say.
class Footprints {
 public:
  explicit Footprints(std::size_t sections) : marks_(sections) {}

  void startGame() {
    ++game_;
    length_ = 0;
  }

  void enter(std::size_t section) {
    Mark& mark = marks_[section];
    mark.games += std::uint64_t{mark.lastGame != game_};
    mark.lastGame = game_;
    ++length_;
  }

  std::uint64_t gamesThatEntered(std::size_t section) const { return marks_[section].games; }
  /// How many times the current game has entered a section.
  std::uint64_t length() const { return length_; }

 private:
  /// Naming the last game spares a new one from clearing a flag for each section.
  struct Mark {
    std::uint64_t games = 0;
    std::uint64_t lastGame = 0;
  };

  std::vector<Mark> marks_;
  std::uint64_t game_ = 1;
  std::uint64_t length_ = 0;
};

}  // namespace ff
