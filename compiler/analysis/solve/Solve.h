#pragma once

#include "compiler/analysis/solve/OddsByStat.h"

namespace ff::analysis {

struct SolveOptions {
  Policy policy = Policy::Best;
  SearchBudget budget;
  /// Called while the chances are computed, with the fraction of that work that is done, from 0 to
  /// 1.
  std::function<void(double)> onProgress = [](double /*fraction*/) {};
};

struct Solution {
  /// Why the chance is known only by its bounds, if it is.
  enum class Uncertainty : std::uint8_t {
    None,
    /// The states seen so far settle it, so the rest, which may be endless, were left.
    Settled,
    OutOfStates,
    OutOfMemory,
    OutOfTime,
    Interrupted,
    TypedText,
    /// The book, a roll or a cycle is too large to work out.
    TooLarge,
  };

  struct RouteStep {
    Trace::SectionVisit visit;
    /// The chance of meeting the goal from here on.
    ChanceBounds chance;
  };

  ChanceBounds chance = kUnknownChance;
  Uncertainty uncertainty = Uncertainty::TooLarge;
  std::size_t states = 0;
  /// The sections in which the goal was met.
  std::vector<Word> endings;
  std::vector<OddsByStat> byStats;
  /// A winning route. It is found only under `Policy::Best`.
  std::vector<RouteStep> route;
  /// For each of `byStats`, the value that it has when the route's first section begins. The
  /// chances on the route are those of a game that starts so.
  std::vector<Word> routeStats;
};

/// The bounds are correct even if the solver stops early. An exact result has them this close.
inline constexpr double kPrecision = 1e-9;

Solution solve(const AnalysisInput& input, const Goal& goal, const SolveOptions& options);

}  // namespace ff::analysis
