#include "compiler/analysis/playtest/optimiser/Fusion.h"

#include <optional>

namespace ff::playtest {
namespace {

/// These bound how deep guards nest, and how often an instruction is copied.
constexpr std::size_t kMaxGuarded = 64;
constexpr std::size_t kMaxAppended = 256;

/// Whether this is a plain offer that comes next after an `OfferFirst`'s, and in the same menu.
bool continuesRun(Program& program, const Instruction& leader, const Instruction& instruction) {
  const std::uint32_t first = leader.operands[0];
  const auto [number, isEnabled, carried, unused, alsoUnused] = instruction.operands;
  return instruction.operation == Operation::OfferOne && number == first + leader.operands[1] &&
         program.offers[number].callDepth == program.offers[first].callDepth &&
         isEnabled == program.constant(1) && carried == program.constant(0);
}

void fuseOffersIn(Program& program, Block& block) {
  std::vector<Instruction> fused;
  std::optional<std::size_t> leader;
  for (const Instruction& instruction : block.instructions) {
    if (leader && continuesRun(program, fused[*leader], instruction)) {
      ++fused[*leader].operands[1];
      continue;
    }
    if (instruction.operation == Operation::OfferFirst) {
      leader = fused.size();
    } else if (infoOf(instruction.operation).effect() == SideEffect::Offers) {
      leader.reset();
    }
    fused.push_back(instruction);
  }

  const Instruction exit = fused.back();
  if (leader && exit.operation == Operation::TakeOffer) {
    const std::uint32_t first = fused[*leader].operands[0];
    const std::uint32_t count = fused[*leader].operands[1];
    fused.back() = Instruction::move(exit.operands[0], program.constant(0));
    fused.push_back({Operation::Menu, true, {first, count}});
    fused.erase(fused.begin() + *leader);
    const auto bodies = std::exchange(block.successors, {});
    for (const Offer& offer : std::span(program.offers).subspan(first, count))
      block.successors.push_back(bodies[offer.successor]);
  }
  block.instructions = std::move(fused);
}

/// The guard that lets through the games which would take this side of a conditional jump.
Instruction guardFor(const Instruction& jump, bool isTaken, std::uint32_t length) {
  using enum Operation;
  static_assert(isEvery(ControlFlow::Branch, {Opcode::JumpIfEqual, Opcode::JumpIfNotEqual,
                                              Opcode::JumpIfLess, Opcode::JumpIfLessEqual}));
  const Slot a = jump.operands[0];
  const Slot b = jump.operands[1];
  if (jump.operation == JumpIfEqual || jump.operation == JumpIfNotEqual)
    return {
        (jump.operation == JumpIfEqual) == isTaken ? IfEqual : IfNotEqual, true, {a, b, length}};
  const Operation order = (jump.operation == JumpIfLess) == isTaken ? IfLess : IfLessEqual;
  return {order, true, {isTaken ? a : b, isTaken ? b : a, length}};
}

class GuardWriter {
 public:
  explicit GuardWriter(Graph& graph) : graph_(graph), predecessors_(graph.size()) {
    for (const Block& block : graph) {
      for (const BlockId next : block.successors) ++predecessors_[next];
    }
  }

  /// Goes backwards, so that an inner `if` is done first.
  void run() {
    for (BlockId id = graph_.size(); id-- > 0;) {
      Block& block = graph_[id];
      while (guard(block, false) || guard(block, true) || appendNext(block)) continue;
    }
  }

 private:
  bool guard(Block& block, bool isTaken) {
    if (block.exit().flow() != ControlFlow::Branch) return false;
    const BlockId inside = block.successors[isTaken ? 1 : 0];
    const BlockId after = block.successors[isTaken ? 0 : 1];
    const Block& body = graph_[inside];
    const bool rejoins = body.exit().operation == Operation::Jump && body.successors[0] == after;
    if (rejoins && body.instructions.size() == 1) return false;
    if ((!rejoins && body.exit().flow() != ControlFlow::End) || predecessors_[inside] != 1 ||
        body.instructions.size() > kMaxGuarded)
      return false;

    const auto guarded =
        std::span(body.instructions).first(body.instructions.size() - (rejoins ? 1 : 0));
    block.instructions.back() = guardFor(block.exit(), isTaken, guarded.size());
    block.instructions.insert(block.instructions.end(), guarded.begin(), guarded.end());
    block.instructions.push_back({Operation::Jump});
    block.successors = {after};
    predecessors_[after] -= rejoins ? 1 : 0;
    return true;
  }

  bool appendNext(Block& block) {
    if (block.exit().operation != Operation::Jump) return false;
    const Block& next = graph_[block.successors[0]];
    if (predecessors_[block.successors[0]] != 1 || next.instructions.size() > kMaxAppended)
      return false;
    block.instructions.pop_back();
    block.instructions.insert(block.instructions.end(), next.instructions.begin(),
                              next.instructions.end());
    block.successors = next.successors;
    return true;
  }

  Graph& graph_;
  std::vector<int> predecessors_;
};

}  // namespace

void fuseOffers(Program& program, Graph& graph) {
  for (Block& block : graph) fuseOffersIn(program, block);
}

void writeGuards(Graph& graph) { GuardWriter(graph).run(); }

}  // namespace ff::playtest
