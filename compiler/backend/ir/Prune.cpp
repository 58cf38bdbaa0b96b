#include "compiler/backend/ir/Prune.h"

#include <unordered_map>
#include <utility>

namespace ff::backend {

namespace {

/// Visits each operand that names a block, with the source of its instruction.
void forEachTarget(auto& block, const auto& visit) {
  for (auto& instruction : block.instructions) {
    for (auto& operand : instruction.operands) {
      if (operand.kind == ir::Operand::Kind::Block) visit(operand, instruction.range);
    }
  }
}

/// Whether a path from each function's entry gets to a `Return`.
class ReturnFinder {
 public:
  explicit ReturnFinder(const ir::Program& program)
      : functions_(program.functions), returns_(functions_.size()) {}

  std::vector<bool> run() && {
    for (ir::FunctionId id = 0; id < functions_.size(); ++id) {
      if (functions_[id].isSection() || functions_[id].blocks.empty()) continue;
      facts_[id].isReached.resize(functions_[id].blocks.size());
      steps_.push_back({id, 0});
    }
    while (!steps_.empty()) {
      const WorkItem step = steps_.back();
      steps_.pop_back();
      take(step);
    }
    return std::move(returns_);
  }

 private:
  struct WorkItem {
    ir::FunctionId function;
    ir::BlockId block;
  };

  struct Facts {
    std::vector<bool> isReached;
    /// The steps past calls of this function, until it is known to return.
    std::vector<WorkItem> waiting;
  };

  void take(WorkItem step) {
    Facts& facts = facts_[step.function];
    if (returns_[step.function] || facts.isReached[step.block]) return;
    facts.isReached[step.block] = true;

    const ir::Block& block = functions_[step.function].blocks[step.block];
    forEachTarget(block, [&](const ir::Operand& target, SourceRange /*from*/) {
      steps_.push_back({step.function, static_cast<ir::BlockId>(target.value)});
    });
    const ir::Instruction& last = block.instructions.back();
    if (last.opcode == Opcode::Return) {
      returns_[step.function] = true;
      steps_.insert(steps_.end(), facts.waiting.begin(), facts.waiting.end());
    }
    if (!block.fallsThrough) return;
    const bool waits = last.opcode == Opcode::Call && !returns_[last.operands[0].value];
    (waits ? facts_[last.operands[0].value].waiting : steps_)
        .push_back({step.function, step.block + 1});
  }

  const std::deque<ir::Function>& functions_;
  std::vector<bool> returns_;
  std::unordered_map<ir::FunctionId, Facts> facts_;
  std::vector<WorkItem> steps_;
};

/// Takes one function at a time, so that the result does not depend on the others' order.
class Pruner {
 public:
  explicit Pruner(std::vector<bool> returns) : returns_(std::move(returns)) {}

  void prune(ir::Function& function) {
    if (function.blocks.empty()) return;
    newIds_.assign(function.blocks.size(), kUnreached);
    steps_.push_back({0, function.routine != nullptr ? function.routine->range : SourceRange{}});
    while (!steps_.empty()) {
      const WorkItem step = steps_.back();
      steps_.pop_back();
      take(step, function);
    }
    removeUnreached(function);
  }

 private:
  static constexpr Word kUnreached = -1;

  struct WorkItem {
    ir::BlockId block;
    /// Of the instruction that led here.
    SourceRange from;
  };

  void take(WorkItem step, ir::Function& function) {
    if (std::exchange(newIds_[step.block], 0) != kUnreached) return;
    if (step.block == function.end) function.runsOutAfter = step.from;

    ir::Block& block = function.blocks[step.block];
    forEachTarget(block, [&](const ir::Operand& target, SourceRange from) {
      steps_.push_back({static_cast<ir::BlockId>(target.value), from});
    });
    const ir::Instruction& last = block.instructions.back();
    if (last.opcode == Opcode::Call && !returns_[last.operands[0].value])
      block.fallsThrough = false;
    if (block.fallsThrough) steps_.push_back({step.block + 1, last.range});
  }

  void removeUnreached(ir::Function& function) {
    Word kept = 0;
    for (ir::BlockId id = 0; id < newIds_.size(); ++id) {
      if (newIds_[id] == kUnreached) continue;
      newIds_[id] = kept;
      std::swap(function.blocks[kept++], function.blocks[id]);
    }
    function.blocks.resize(kept);
    function.end = function.end && function.runsOutAfter
                       ? std::optional<ir::BlockId>(newIds_[*function.end])
                       : std::nullopt;
    for (ir::Block& block : function.blocks) {
      forEachTarget(block, [&](ir::Operand& target, SourceRange /*from*/) {
        target.value = newIds_[target.value];
      });
    }
  }

  std::vector<bool> returns_;
  /// By block of the function at hand.
  std::vector<Word> newIds_;
  std::vector<WorkItem> steps_;
};

}  // namespace

void prune(ir::Program& program) {
  Pruner pruner(ReturnFinder(program).run());
  for (ir::Function& function : program.functions) pruner.prune(function);
}

}  // namespace ff::backend
