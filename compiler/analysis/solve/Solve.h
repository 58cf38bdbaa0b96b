#pragma once

#include "compiler/analysis/solve/Starts.h"

namespace ff::analysis {

struct SolveOptions {
  Policy policy = Policy::Best;
  Budget budget;
  /// It is given the part of the arithmetic that is done, from 0 to 1.
  std::function<void(double)> onProgress = [](double /*part*/) {};
};

struct Solution {
  /// Why the chance is known only by its bounds, if it is.
  enum class Doubt : std::uint8_t {
    None,
    /// The states seen so far settle it, so the rest, which may be endless, were left.
    Settled,
    OutOfStates,
    OutOfMemory,
    Interrupted,
    TypedText,
    /// The book, a roll or a cycle is too large to work out.
    TooLarge,
  };

  struct Stop {
    Playthrough::Visit visit;
    /// From here on.
    Bounds chance;
  };

  Bounds chance = kUnknownChance;
  Doubt doubt = Doubt::TooLarge;
  std::size_t states = 0;
  /// The sections in which the goal was met.
  std::vector<Word> endings;
  std::vector<OddsByStat> byStats;
  /// For the best play.
  std::vector<Stop> route;
  /// For each of `byStats`, the value that it has when the route's first section begins. The
  /// chances on the route are those of a game that starts so.
  std::vector<Word> routeStats;
};

/// The bounds are true whatever stops it, and are within this of each other if nothing does.
inline constexpr double kPrecision = 1e-9;

Solution solve(const Subject& subject, const Goal& goal, const SolveOptions& options);

}  // namespace ff::analysis
