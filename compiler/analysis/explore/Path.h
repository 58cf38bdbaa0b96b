#pragma once

#include "compiler/analysis/explore/StateSpace.h"

namespace ff::analysis {

/// States that follow one another from the start of a game.
using Path = std::vector<Point>;

/// By way of the states through which the explorer first got there.
Path pathTo(StateSpace& space, Point end);

/// What the dice or the reader decide at one instruction of the book.
struct Turn {
  Address address = 0;
  /// The `Call`s in progress, from the outermost in.
  std::vector<Address> calls;
  Word value = 0;
};

/// Where several rolls lead from one state to the next, it takes the likeliest.
std::vector<Turn> turnsAlong(StateSpace& space, const Path& path);

}  // namespace ff::analysis
