#pragma once

#include "compiler/analysis/solve/OddsByStat.h"
#include "compiler/analysis/solve/Review.h"

namespace ff::analysis {

/// An exact result has its bounds this close.
inline constexpr double kPrecision = 1e-9;

/// What the solver has found out. The bounds are true even if it stopped early.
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
  /// Only where the bounds have not met. Under `Policy::Best` it is for the best strategy that was
  /// found.
  std::optional<Estimate> estimate;
  Review review;
  /// The book has no `win` and several `end`s, any of which met the goal.
  bool hasSeveralEnds = false;
  /// Some of an imported story's logic is not translated, so nothing here is said to be impossible.
  bool lacksLogic = false;

  bool haveBoundsMet() const { return chance.high - chance.low <= kPrecision; }
  /// Whether no game was found to do it, though the logic that is lacking may.
  bool isUndecided(const Odds& odds) const {
    return lacksLogic && odds.bounds == kUnknownChance &&
           (!odds.estimate || odds.estimate->value == 0);
  }
  /// Plays the inputs to get the route's wording. `atSections` has the chance on entering the
  /// set-up and each section after it. `byStats` must be ready.
  void setRoute(const AnalysisInput& input, std::span<const ReplayInput> inputs,
                std::span<const ChanceBounds> atSections);
};

/// For a search that has stopped short of its end.
Solution::Uncertainty uncertaintyOf(Explorer::Status status);
/// For a budget that is interrupted or late.
Solution::Uncertainty uncertaintyOf(const SearchBudget& budget);

}  // namespace ff::analysis
