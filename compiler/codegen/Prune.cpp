#include "compiler/codegen/Prune.h"

#include <utility>

namespace ff::codegen {

namespace {

class Pruner {
 public:
  explicit Pruner(ir::Program& program)
      : functions_(program.functions), facts_(functions_.size()) {}

  void run() {
    for (ir::FunctionId id = 0; id < functions_.size(); ++id) {
      const ir::Function& function = functions_[id];
      facts_[id].isReached.resize(function.blocks.size());
      steps_.push_back(
          {id, 0, function.routine != nullptr ? function.routine->range : SourceRange{}});
      while (!steps_.empty()) {
        const Step step = steps_.back();
        steps_.pop_back();
        take(step);
      }
    }
    for (ir::FunctionId id = 0; id < functions_.size(); ++id)
      removeUnreached(functions_[id], facts_[id].isReached);
  }

 private:
  struct Step {
    ir::FunctionId function;
    ir::BlockId block;
    /// Of the instruction that led here.
    SourceRange from;
  };

  struct Facts {
    std::vector<bool> isReached;
    bool returns = false;
    /// The steps past calls of this function, until it is known to return.
    std::vector<Step> waiting;
  };

  void take(Step step) {
    ir::Function& function = functions_[step.function];
    Facts& facts = facts_[step.function];
    if (facts.isReached[step.block]) return;
    facts.isReached[step.block] = true;
    if (step.block == function.end) function.runsOutAfter = step.from;

    const ir::Block& block = function.blocks[step.block];
    for (const ir::Instruction& instruction : block.instructions) {
      for (const ir::Operand& operand : instruction.operands) {
        if (operand.kind == ir::Operand::Kind::Block)
          steps_.push_back(
              {step.function, static_cast<ir::BlockId>(operand.value), instruction.range});
      }
    }
    const ir::Instruction& last = block.instructions.back();
    if (last.opcode == Opcode::Return && !std::exchange(facts.returns, true)) {
      steps_.insert(steps_.end(), facts.waiting.begin(), facts.waiting.end());
    }
    if (!block.fallsThrough) return;
    const Step next{step.function, step.block + 1, last.range};
    (waitsForReturn(last) ? facts_[last.operands[0].value].waiting : steps_).push_back(next);
  }

  bool waitsForReturn(const ir::Instruction& instruction) const {
    return instruction.opcode == Opcode::Call && !facts_[instruction.operands[0].value].returns;
  }

  void removeUnreached(ir::Function& function, const std::vector<bool>& isReached) const {
    std::vector<Word> newIds(function.blocks.size());
    Word kept = 0;
    for (ir::BlockId id = 0; id < newIds.size(); ++id) {
      if (!isReached[id]) continue;
      newIds[id] = kept;
      std::swap(function.blocks[kept++], function.blocks[id]);
    }
    function.blocks.resize(kept);
    function.end = function.end && function.runsOutAfter
                       ? std::optional<ir::BlockId>(newIds[*function.end])
                       : std::nullopt;

    for (ir::Block& block : function.blocks) {
      if (waitsForReturn(block.instructions.back())) block.fallsThrough = false;
      for (ir::Instruction& instruction : block.instructions) {
        for (ir::Operand& operand : instruction.operands) {
          if (operand.kind == ir::Operand::Kind::Block) operand.value = newIds[operand.value];
        }
      }
    }
  }

  std::deque<ir::Function>& functions_;
  std::vector<Facts> facts_;
  std::vector<Step> steps_;
};

}  // namespace

void prune(ir::Program& program) { Pruner(program).run(); }

}  // namespace ff::codegen
