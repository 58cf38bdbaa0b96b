#include "compiler/analysis/slice/DecisionLoops.h"

#include <map>

#include "compiler/analysis/flow/StrongComponents.h"

namespace ff::analysis {
namespace {

/// A turn counts too, so that a bout between two scripts, which has no dice, is treated as a fight.
bool isLeftToChance(Opcode opcode) {
  return has(opcode, SideEffect::Rolls) || opcode == Opcode::TakeTurn;
}

class DecisionLoopFinder {
 public:
  DecisionLoopFinder(const Bytecode& code, const FlowGraph& flow, const ProgramSlice& slice)
      : code_(code),
        steps_(flow.steps),
        turns_(flow.turns),
        slice_(slice),
        edges_(steps_.size()),
        loops_{std::vector(steps_.size(), kNoStep), std::vector<bool>(steps_.size())} {}

  DecisionLoops run() && {
    for (const bool takesSectionLoops : {false, true}) {
      for (const StepId id : slice_.order) listEdges(id, takesSectionLoops);
      const StrongComponents components(steps_.size(),
                                        [&](StepId id) { return std::span(edges_[id]); });
      for (std::size_t index = 0; index < components.size(); ++index) addLoop(components[index]);
    }
    return std::move(loops_);
  }

 private:
  /// An unrolled loop still counts as one, so the end of each turn also leads back to the first.
  /// Steps must come in reverse post-order.
  absl::InlinedVector<StepId, 2> successorsOf(StepId id) {
    const FlowStep& step = steps_[id];
    absl::InlinedVector<StepId, 2> successors = step.successors;
    if (step.turn == kNoTurn) return successors;
    const LoopTurn& turn = turns_[step.turn];
    const auto first = firstSteps_.try_emplace({step.caller, turn.outer, turn.loop.top}, id).first;
    if (step.address == turn.loop.test) successors.push_back(first->second);
    return successors;
  }

  /// Every menu is shown again after an action, which does not make it a loop.
  void listEdges(StepId id, bool takesSectionLoops) {
    const FlowStep& step = steps_[id];
    const bool isMenu = code_.at(step.address).flow() == ControlFlow::Choose;
    edges_[id].clear();
    for (const StepId next : successorsOf(id)) {
      const bool closesSectionLoop = step.caller == kNoStep && steps_[next].caller == kNoStep &&
                                     steps_[next].address <= step.address;
      if ((isMenu && next == step.body) || (closesSectionLoop && !takesSectionLoops)) continue;
      edges_[id].push_back(next);
    }
  }

  void addLoop(std::span<const StepId> component) {
    if (component.size() == 1) return;
    bool rolls = false;
    bool chooses = false;
    for (const StepId id : component) {
      if (loops_.headers[id] != kNoStep) return;
      if (!slice_.byStep[id].demand.isNeeded) continue;
      const Opcode opcode = code_.at(steps_[id].address).opcode;
      rolls |= isLeftToChance(opcode);
      chooses |= has(opcode, ControlFlow::Choose);
    }
    const StepId header = std::ranges::min(component);
    if ((!rolls && !chooses) || steps_[header].hasPendingOffers) return;
    for (const StepId id : component) loops_.headers[id] = header;
    loops_.rolls[header] = rolls;
  }

  const Bytecode& code_;
  const std::vector<FlowStep>& steps_;
  const std::vector<LoopTurn>& turns_;
  const ProgramSlice& slice_;
  /// By an unrolled loop's call, outer turn and top.
  std::map<std::tuple<StepId, TurnId, Address>, StepId> firstSteps_;
  std::vector<absl::InlinedVector<StepId, 2>> edges_;
  DecisionLoops loops_;
};

}  // namespace

bool mayHaveDiceLoop(const Bytecode& code, const FlowGraph& flow) {
  return std::ranges::any_of(flow.steps, [&](const FlowStep& step) {
    return isLeftToChance(code.at(step.address).opcode);
  });
}

DecisionLoops findDecisionLoops(const Bytecode& code, const FlowGraph& flow,
                                const ProgramSlice& slice) {
  return DecisionLoopFinder(code, flow, slice).run();
}

}  // namespace ff::analysis
