#include "compiler/analysis/playtest/optimiser/DeadCode.h"

#include <ranges>

namespace ff::playtest {
namespace {

/// After this many passes over the book, every slot is taken to be live between sections.
constexpr int kMaxLivenessPasses = 16;

/// Whether its first operand is its only output, and no input is a run, which that could overlap.
bool hasOneResult(const Instruction& instruction) {
  const std::span kinds = instruction.kinds();
  const auto isPlain = [](OperandKind kind) {
    return kind == OperandKind::In || kind == OperandKind::Number;
  };
  return !kinds.empty() && kinds.front() == OperandKind::Out && !instruction.stores() &&
         std::ranges::all_of(kinds.subspan(1), isPlain);
}

/// Liveness is exact within a graph. Between sections, a slot that is live at one's entry is taken
/// to be so at all, which is nearly as good and takes one set. A call and a return count as such
/// jumps.
class DeadCodeRemover {
 public:
  explicit DeadCodeRemover(Program& program)
      : program_(program),
        none_(program.stateSlots()),
        betweenSections_(none_),
        versions_(program.graphs.size()) {}

  SlotSet run() {
    for (int pass = 1; passOverSections(); ++pass) {
      if (pass == kMaxLivenessPasses) betweenSections_.add({0, program_.stateSlots()});
    }
    // A graph that is as the last sweep left it has no more dead code, unless fewer slots last.
    const bool isAsBefore = program_.lastingSlots == betweenSections_;
    for (const std::uint32_t id : program_.order | std::views::reverse) {
      if (id > 0 && isAsBefore && !program_.hasChanged[id]) continue;
      findLiveness(program_.graphs[id]);
      bool hasChanged = false;
      for (Block& block : program_.graphs[id]) hasChanged |= sweep(block);
      program_.hasChanged[id] = hasChanged;
    }
    program_.lastingSlots = betweenSections_;
    return atEntries_.front();
  }

 private:
  /// True if more slots are found to be live between sections.
  bool passOverSections() {
    const int before = version_;
    for (const std::uint32_t id : program_.order | std::views::drop(1) | std::views::reverse) {
      const Graph& graph = program_.graphs[id];
      if (std::exchange(versions_[id], version_) == version_) continue;
      findLiveness(graph);
      bool grows = betweenSections_.add(atEntries_.front());
      for (const Block& block : graph) {
        if (block.exit().operation == Operation::Call)
          grows |= betweenSections_.add(atEntries_[block.successors.front()]);
      }
      version_ += grows ? 1 : 0;
    }
    return version_ != before;
  }

  void findLiveness(const Graph& graph) {
    if (atEntries_.size() < graph.size()) atEntries_.resize(graph.size(), none_);
    std::fill_n(atEntries_.begin(), graph.size(), none_);
    startsLoop_.assign(graph.size(), false);
    for (bool isStale = true; std::exchange(isStale, false);) {
      for (BlockId id = graph.size(); id-- > 0;) {
        for (const BlockId next : graph[id].successors) {
          if (next <= id) startsLoop_[next] = true;
        }
        startAtExit(graph[id]);
        for (const Instruction& instruction : graph[id].instructions | std::views::reverse)
          stepBack(instruction);
        if (atEntries_[id].add(live_) && startsLoop_[id]) isStale = true;
      }
    }
  }

  void startAtExit(const Block& block) {
    const ControlFlow flow = block.exit().flow();
    const bool leaves =
        flow == ControlFlow::Goto || flow == ControlFlow::Call || flow == ControlFlow::Return;
    live_ = leaves ? betweenSections_ : none_;
    for (const BlockId next : block.successors) live_.add(atEntries_[next]);
  }

  /// False if the instruction is dead.
  bool stepBack(const Instruction& instruction) {
    bool isNeeded = instruction.hasEffect;
    program_.forEachWritten(instruction,
                            [&](SlotRange slots) { isNeeded |= live_.hasAnyOf(slots); });
    if (!isNeeded) return false;
    program_.forEachOutput(instruction, [&](SlotRange slots) { live_.remove(slots); });
    program_.forEachRead(instruction, [&](SlotRange slots) { live_.add(slots); });
    return true;
  }

  /// False if nothing is dead.
  bool sweep(Block& block) {
    startAtExit(block);
    std::vector<Instruction>& all = block.instructions;
    auto firstKept = all.end();
    for (std::size_t index = all.size(); index-- > 0;) {
      if (index > 0 && canCoalesce(all[index - 1], all[index])) {
        all[index - 1].operands[0] = all[index].operands[0];
      } else if (stepBack(all[index])) {
        *--firstKept = all[index];
      }
    }
    const bool hasDeadCode = firstKept != all.begin();
    all.erase(all.begin(), firstKept);
    return hasDeadCode;
  }

  bool canCoalesce(const Instruction& first, const Instruction& move) const {
    return move.operation == Operation::Move && hasOneResult(first) &&
           first.operands[0] == move.operands[1] && !live_.has(move.operands[1]);
  }

  Program& program_;
  const SlotSet none_;
  SlotSet betweenSections_;
  /// It goes up whenever that set grows. Each graph has that with which it was last analysed.
  int version_ = 1;
  std::vector<int> versions_;
  SlotSet live_ = none_;
  /// By block, for the graph that was analysed last.
  std::vector<SlotSet> atEntries_;
  std::vector<bool> startsLoop_;
};

}  // namespace

SlotSet removeDeadCode(Program& program) { return DeadCodeRemover(program).run(); }

}  // namespace ff::playtest
