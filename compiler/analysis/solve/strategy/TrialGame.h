#pragma once

#include "compiler/analysis/solve/strategy/Strategy.h"
#include "vm/Generator.h"

namespace ff::analysis {

/// A place where a strategy falls short of the upper bound.
struct Shortfall {
  Position at;
  double amount = 0;
  enum class Kind : std::uint8_t {
    /// The next step cannot give what the bound counted on.
    Drop,
    /// Play goes round in circles from here, after something that only the relaxation can get.
    Stall,
    /// The strategy has learnt to keep away from here, although the bound is higher.
    Concession,
  };
  Kind kind = Kind::Drop;
};

/// Less than this is only rounding.
inline constexpr double kLeastShortfall = 1e-13;

/// A change to one of a strategy's weights that would have changed one of its answers. It puts an
/// option that was passed over first, or one that was taken last.
struct Variation {
  std::size_t weight = 0;
  double amount = 0;
};

/// One game of a strategy on a `PlayGraph`.
struct TrialGame {
  /// The bound at its start, less all its shortfalls. Its mean is the strategy's chance of winning,
  /// but the luck of the dice is left out, so far fewer games tell two strategies apart.
  double value = 0;
  /// This has the same mean, and varies less where the bounds see no danger coming.
  bool isWon = false;
  std::size_t steps = 0;
  std::vector<Shortfall> shortfalls;
  std::vector<Position> positions;
  /// Only if they were asked for.
  std::vector<Variation> variations;
  /// Only if it explored: the gradient of the logarithm of its likelihood, as pairs of an index
  /// into the strategy's weights and an amount.
  std::vector<std::pair<std::size_t, double>> gradient;
};

struct TrialOptions {
  /// If it is given, the game draws on it to pick among the candidates, by the softmax of their
  /// scores.
  Generator* exploring = nullptr;
  /// For a game that does not explore.
  bool notesVariations = false;
};

TrialGame playTrial(PlayGraph& graph, Strategy& strategy, Position from, Generator dice,
                    TrialOptions options = {});

}  // namespace ff::analysis
