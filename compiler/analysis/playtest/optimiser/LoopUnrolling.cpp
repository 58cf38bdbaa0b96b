#include "compiler/analysis/playtest/optimiser/LoopUnrolling.h"

#include <map>
#include <optional>
#include <set>

namespace ff::playtest {
namespace {

constexpr std::size_t kMaxUnrolledInstructions = 600;

/// The first block is its header.
using LoopBody = std::set<BlockId>;

class LoopUnroller {
 public:
  LoopUnroller(const Program& program, Graph& graph)
      : program_(program), graph_(graph), predecessors_(graph.size()) {
    for (BlockId id = 0; id < graph.size(); ++id) {
      for (const BlockId next : graph[id].successors) {
        predecessors_[next].push_back(id);
        if (next <= id) headers_.insert(next);
      }
    }
  }

  bool run() {
    std::vector<std::pair<LoopBody, std::size_t>> loops;
    for (const BlockId header : headers_) {
      LoopBody body = innermostLoopAt(header);
      if (const std::size_t turns = turnsToCopy(body)) loops.emplace_back(std::move(body), turns);
    }
    for (const auto& [body, turns] : loops) unroll(body, turns);
    return !loops.empty();
  }

 private:
  /// Empty if it holds another loop, or has another way in.
  LoopBody innermostLoopAt(BlockId header) const {
    LoopBody body = {header};
    std::vector<BlockId> open = predecessors_[header];
    std::erase_if(open, [&](BlockId id) { return id < header; });
    while (!open.empty()) {
      const BlockId id = open.back();
      open.pop_back();
      if (!body.insert(id).second) continue;
      if (id < header || headers_.contains(id)) return {};
      open.insert(open.end(), predecessors_[id].begin(), predecessors_[id].end());
    }
    return body;
  }

  /// A `for` ends when a constant is at most its cursor, which starts at 0 or more.
  std::size_t turnsToCopy(const LoopBody& body) const {
    std::size_t size = 0;
    std::size_t turns = 0;
    for (const BlockId id : body) {
      const Block& block = graph_[id];
      const auto [last, cursor] = std::tie(block.exit().operands[0], block.exit().operands[1]);
      size += block.instructions.size();
      if (block.exit().operation == Operation::JumpIfLessEqual && program_.isConstant(last) &&
          !body.contains(block.successors[1]) && counts(body, cursor))
        turns = std::clamp<Word>(program_.image()[last], 0, kMaxUnrolledInstructions) + 1;
    }
    return size * turns <= kMaxUnrolledInstructions ? turns : 0;
  }

  bool counts(const LoopBody& body, Slot cursor) const {
    const auto isStep = [&](const Instruction& each) {
      const auto [result, first, second] =
          std::tie(each.operands[0], each.operands[1], each.operands[2]);
      return each.operation == Operation::Add && result == cursor && first == cursor &&
             program_.isConstant(second) && program_.image()[second] == 1;
    };
    return std::ranges::any_of(
        body, [&](BlockId id) { return std::ranges::any_of(graph_[id].instructions, isStep); });
  }

  /// The header becomes a block that charges for all the copies, and the loop has a new one.
  void unroll(const LoopBody& body, std::size_t turns) {
    const BlockId header = *body.begin();
    const auto first = static_cast<BlockId>(graph_.size());
    std::map<BlockId, BlockId> places;
    for (const BlockId id : body) places.emplace(id, places.size());

    std::uint64_t steps = 0;
    for (std::size_t turn = 0; turn <= turns; ++turn) {
      const auto startOf = [&](std::size_t each) {
        return first + std::min(each, turns) * body.size();
      };
      for (const BlockId id : body) {
        Block copy = graph_[id];
        for (BlockId& next : copy.successors) {
          if (body.contains(next)) next = startOf(next == header ? turn + 1 : turn) + places[next];
        }
        if (turn < turns) steps += removeCharges(copy);
        graph_.push_back(std::move(copy));
      }
    }
    const auto charge =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(steps, kMaxChargedSteps + 1));
    graph_[header] = {{{Operation::Charge, true, {charge}}, {Operation::Jump}}, {first}};
  }

  static std::uint64_t removeCharges(Block& block) {
    std::uint64_t steps = 0;
    std::erase_if(block.instructions, [&](const Instruction& each) {
      if (each.operation == Operation::Charge) steps += each.operands[0];
      return each.operation == Operation::Charge;
    });
    return steps;
  }

  const Program& program_;
  Graph& graph_;
  std::vector<std::vector<BlockId>> predecessors_;
  std::set<BlockId> headers_;
};

}  // namespace

bool unrollLoops(const Program& program, Graph& graph) {
  const auto endsTurn = [](const Block& block) {
    return block.exit().operation == Operation::JumpIfLessEqual;
  };
  return std::ranges::any_of(graph, endsTurn) && LoopUnroller(program, graph).run();
}

}  // namespace ff::playtest
