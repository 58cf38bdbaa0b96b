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
      worklist_.push_back({id, 0});
    }
    while (!worklist_.empty()) {
      const WorkItem item = worklist_.back();
      worklist_.pop_back();
      visit(item);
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
    /// The blocks that follow calls of this function. They wait until it is known to return.
    std::vector<WorkItem> waiting;
  };

  void visit(WorkItem item) {
    Facts& facts = facts_[item.function];
    if (returns_[item.function] || facts.isReached[item.block]) return;
    facts.isReached[item.block] = true;

    const ir::Block& block = functions_[item.function].blocks[item.block];
    forEachTarget(block, [&](const ir::Operand& target, SourceRange /*from*/) {
      worklist_.push_back({item.function, static_cast<ir::BlockId>(target.value)});
    });
    const ir::Instruction& last = block.instructions.back();
    if (last.opcode == Opcode::Return) {
      returns_[item.function] = true;
      worklist_.insert(worklist_.end(), facts.waiting.begin(), facts.waiting.end());
    }
    if (!block.fallsThrough) return;
    const bool waits = last.opcode == Opcode::Call && !returns_[last.operands[0].value];
    (waits ? facts_[last.operands[0].value].waiting : worklist_)
        .push_back({item.function, item.block + 1});
  }

  const std::deque<ir::Function>& functions_;
  std::vector<bool> returns_;
  std::unordered_map<ir::FunctionId, Facts> facts_;
  std::vector<WorkItem> worklist_;
};

/// Takes one function at a time, so that the result does not depend on the others' order.
class Pruner {
 public:
  explicit Pruner(std::vector<bool> returns) : returns_(std::move(returns)) {}

  void prune(ir::Function& function) {
    if (function.blocks.empty()) return;
    newIds_.assign(function.blocks.size(), kUnreached);
    worklist_.push_back({0, function.routine != nullptr ? function.routine->range : SourceRange{}});
    while (!worklist_.empty()) {
      const WorkItem item = worklist_.back();
      worklist_.pop_back();
      visit(item, function);
    }
    removeUnreached(function);
  }

 private:
  static constexpr Word kUnreached = -1;

  struct WorkItem {
    ir::BlockId block;
    /// The source of the instruction that led here.
    SourceRange from;
  };

  void visit(WorkItem item, ir::Function& function) {
    if (std::exchange(newIds_[item.block], 0) != kUnreached) return;
    if (item.block == function.end) function.runsOutAfter = item.from;

    ir::Block& block = function.blocks[item.block];
    forEachTarget(block, [&](const ir::Operand& target, SourceRange from) {
      worklist_.push_back({static_cast<ir::BlockId>(target.value), from});
    });
    const ir::Instruction& last = block.instructions.back();
    if (last.opcode == Opcode::Call && !returns_[last.operands[0].value])
      block.fallsThrough = false;
    if (block.fallsThrough) worklist_.push_back({item.block + 1, last.range});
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
  /// The new id of each block of the current function.
  std::vector<Word> newIds_;
  std::vector<WorkItem> worklist_;
};

}  // namespace

void prune(ir::Program& program) {
  Pruner pruner(ReturnFinder(program).run());
  for (ir::Function& function : program.functions) pruner.prune(function);
}

}  // namespace ff::backend
