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
  /// A roll may be needed in one turn of an unrolled loop, and not in another.
  std::vector<LoopTurn> turns;
};

/// Adds the inputs that lead from one state of a region to the next, each given by its key.
void appendInputs(KernelRunner& runner, const Reduction& reduction, const Region& region,
                  std::string_view from, std::string_view to, std::vector<ReplayInput>& inputs);

/// The inputs that make a game follow the path. Where several rolls lead from one state to the
/// next, it takes the likeliest.
std::vector<ReplayInput> inputsAlong(StateSpace& space, const StatePath& path);

}  // namespace ff::analysis
