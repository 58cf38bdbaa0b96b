#include "compiler/analysis/deep/Counters.h"

#include <algorithm>
#include <map>
#include <set>

#include "compiler/analysis/flow/StrongComponents.h"

namespace ff::analysis::deep {
namespace {

constexpr double kRepeatsBeyondAnyGame = 1e8;
/// A step with less headroom multiplies a counter or makes a text, and needs no cycle of its own.
constexpr double kHeadroomOfSum = 1e9;

/// The loops of one section's code.
class Loops {
 public:
  Loops(const Bytecode& code, const FlowGraph& flow)
      : components_(flow.steps.size(),
                    [&](StepId id) { return std::span(flow.steps[id].successors); }),
        rolls_(components_.size()) {
    for (StepId id = 0; id < flow.steps.size(); ++id) {
      if (code.at(flow.steps[id].address).effect() == SideEffect::Rolls)
        rolls_[components_.indexOf(id)] = true;
    }
  }

  bool isInLoop(StepId id) const { return components_[components_.indexOf(id)].size() > 1; }
  bool isInDiceLoop(StepId id) const { return isInLoop(id) && rolls_[components_.indexOf(id)]; }

 private:
  StrongComponents components_;
  std::vector<bool> rolls_;
};

}  // namespace

std::vector<Address> doubtfulCountersOf(const Reduction& reduction, const Origins& origins) {
  const Bytecode code(origins.book().bytecode);
  const std::span<const FlowGraph> flows = reduction.flows;
  std::vector<std::vector<std::uint32_t>> exits;
  for (const FlowGraph& flow : flows) exits.emplace_back(flow.exits.begin(), flow.exits.end());
  const StrongComponents cycles(flows.size(), [&](auto id) { return std::span(exits[id]); });
  const auto isOnCycle = [&](Word section) {
    return cycles[cycles.indexOf(section)].size() > 1 ||
           std::ranges::count(flows[section].exits, section) > 0;
  };

  std::map<Word, Loops> loopsBySection;
  std::set<Address> doubtful;
  for (const auto& [section, id, headroom] : reduction.uncheckedSteps) {
    const FlowStep& step = flows[section].steps[id];
    const Loops& loops = loopsBySection.try_emplace(section, code, flows[section]).first->second;
    const bool isLocal = code.at(step.address).operands[0] >= origins.book().program.layout.slots;
    const bool isBookKeeping = !origins.offsetOf(step.address) ||
                               origins.rangeOf(step.address) == origins.headingOf(section) ||
                               (isLocal && loops.isInDiceLoop(id));
    if (isBookKeeping && headroom >= kRepeatsBeyondAnyGame * std::max(step.drift, 1)) continue;
    if (isOnCycle(section) || loops.isInLoop(id) || headroom < kHeadroomOfSum)
      doubtful.insert(step.address);
  }
  return {doubtful.begin(), doubtful.end()};
}

}  // namespace ff::analysis::deep
