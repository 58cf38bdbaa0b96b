#include "compiler/analysis/solve/strategy/Guide.h"

namespace ff::analysis {

std::shared_ptr<Guide> Guide::solve(std::shared_ptr<Exploration> relaxation, const Goal& goal,
                                    const SearchBudget& budget, Solution::Uncertainty& limit) {
  if (!relaxation->mayBeEndless()) relaxation->explorer().useTopologicalOrder();
  const Explorer::Status status = relaxation->explorer().run();
  if (status != Explorer::Status::Complete) {
    limit = uncertaintyOf(status);
    return nullptr;
  }
  auto guide = std::make_shared<Guide>(std::move(relaxation), goal, Policy::Best, budget,
                                       [](double /*fraction*/) {});
  if (guide->values_->isFinished()) return guide;
  limit = uncertaintyOf(budget);
  return nullptr;
}

Guide::Guide(std::shared_ptr<Exploration> exploration, const Goal& goal, Policy policy,
             const SearchBudget& budget, const std::function<void(double)>& onProgress)
    : exploration_(std::move(exploration)),
      goal_(goal),
      values_(std::make_shared<ValueFunction>(*exploration_, goal, policy, budget, onProgress)),
      bounds_(*exploration_, goal, *values_) {}

Guide::Guide(const Guide& other)
    : exploration_(other.exploration_),
      goal_(other.goal_),
      values_(other.values_),
      bounds_(*exploration_, goal_, *values_) {}

}  // namespace ff::analysis
