#include "compiler/analysis/solve/Solution.h"

namespace ff::analysis {

void Solution::setRoute(const AnalysisInput& input, std::span<const ReplayInput> inputs,
                        std::span<const ChanceBounds> atSections) {
  route.clear();
  routeStats.clear();
  if (atSections.empty()) return;
  for (Trace::SectionVisit& visit :
       replay(input.book, input.opening, inputs, atSections.size()).visits) {
    if (route.size() < atSections.size())
      route.push_back({std::move(visit), atSections[route.size()]});
  }
  const Trace setUp = replay(input.book, input.opening, inputs, 1);
  for (const OddsByStat& odds : byStats)
    routeStats.push_back(setUp.game.state().slots[odds.stat->slot()]);
}

Solution::Uncertainty uncertaintyOf(Explorer::Status status) {
  using enum Solution::Uncertainty;
  switch (status) {
    case Explorer::Status::Paused:
    case Explorer::Status::OutOfStates: return OutOfStates;
    case Explorer::Status::OutOfMemory: return OutOfMemory;
    case Explorer::Status::OutOfTime: return OutOfTime;
    case Explorer::Status::Interrupted: return Interrupted;
    case Explorer::Status::Complete: break;
  }
  return TooLarge;
}

Solution::Uncertainty uncertaintyOf(const SearchBudget& budget) {
  return budget.isInterrupted() ? Solution::Uncertainty::Interrupted
                                : Solution::Uncertainty::OutOfTime;
}

}  // namespace ff::analysis
