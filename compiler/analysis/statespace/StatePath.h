#pragma once

#include "compiler/analysis/statespace/StateSpace.h"

namespace ff::analysis {

/// States that follow one another from the start of a game.
using StatePath = std::vector<StateId>;

/// The path to `end` through the arrivals by which the explorer first reached it.
StatePath pathTo(StateSpace& space, StateId end);

/// What the dice or the reader decide at one instruction of the book.
struct ReplayInput {
  Address address = 0;
  /// The `Call`s in progress, from the outermost in.
  std::vector<Address> calls;
  Word value = 0;
};

/// The inputs that make a game follow the path. Where several rolls lead from one state to the
/// next, it takes the likeliest.
std::vector<ReplayInput> inputsAlong(StateSpace& space, const StatePath& path);

}  // namespace ff::analysis
