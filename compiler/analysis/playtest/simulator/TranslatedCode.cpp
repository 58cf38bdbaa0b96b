#include "compiler/analysis/playtest/simulator/TranslatedCode.h"

#include "compiler/analysis/playtest/optimiser/SlotSet.h"

namespace ff::playtest {
namespace {

/// By slot, and one past the last: its position in a game's row. The slots that nothing uses are
/// squeezed out, so runs and pointees stay in one piece.
std::vector<std::uint32_t> positionsOfSlots(Program& program) {
  SlotSet used(program.stateSlots());
  const auto use = [&](SlotRange slots) { used.add(slots); };
  program.forEachInstruction([&](const Instruction& instruction) {
    program.forEachRead(instruction, use);
    program.forEachWritten(instruction, use);
  });
  std::vector<std::uint32_t> positions(1, VisitFlag(program.graphs.size()).position + 1);
  for (Slot slot = 0; slot < program.stateSlots(); ++slot)
    positions.push_back(positions.back() + (used.has(slot) ? 1 : 0));
  return positions;
}

class Linker {
 public:
  Linker(Program& program, TranslatedCode& result)
      : program_(program), result_(result), positions_(positionsOfSlots(program)) {}

  void run() {
    result_.graphs.resize(program_.graphs.size());
    for (BlockId blocks = 0; const std::uint32_t graph : program_.order) {
      const BlockId begin = std::exchange(blocks, blocks + program_.graphs[graph].size());
      result_.graphs[graph] = {begin, blocks};
    }
    for (const std::uint32_t graph : program_.order) {
      for (const Block& block : program_.graphs[graph]) write(block, graph);
    }
    beginBlock(0);
    result_.rowLength = positions_.back();
    result_.zeroedLength = positions_[program_.zeroedSlots.end];
  }

 private:
  void beginBlock(std::uint32_t graph) {
    result_.blocks.push_back({static_cast<std::uint32_t>(result_.steps.size()),
                              static_cast<std::uint32_t>(result_.successors.size()), graph});
  }

  void write(const Block& block, std::uint32_t graph) {
    const auto id = static_cast<BlockId>(result_.blocks.size());
    beginBlock(graph);
    std::vector<BlockId> successors;
    successors.reserve(block.successors.size());
    for (const BlockId next : block.successors) {
      const BlockId number = successors.emplace_back(numberOf(next, graph));
      if (result_.graphs[graph].begin < number && number <= id) result_.blocks[id].loopTop = number;
    }
    for (const Instruction& each :
         std::span(block.instructions).first(block.instructions.size() - 1))
      result_.steps.push_back(stepFor(each));
    result_.steps.push_back(stepFor(linkExit(block, successors)));
    result_.successors.insert(result_.successors.end(), successors.begin(), successors.end());
  }

  /// A routine with two ways needs two queues that differ.
  Instruction linkExit(const Block& block, std::vector<BlockId>& successors) {
    Instruction exit = block.exit();
    const bool hasTwoWays = successors.size() == 2 && successors[0] != successors[1];
    switch (exit.flow()) {
      case ControlFlow::Branch:
      case ControlFlow::Skip: return hasTwoWays ? exit : Instruction{Operation::Jump};
      case ControlFlow::Choose:
        if (exit.operation == Operation::Menu && hasTwoWays) exit.operation = Operation::MenuOfTwo;
        return exit;
      case ControlFlow::Call:
        result_.blocks.back().callee = exit.operands[0];
        exit.operands[0] = result_.graphs[exit.operands[0]].begin;
        return exit;
      default:
        if (exit.operation != Operation::Goto) return exit;
        successors = {destinationOf(block)};
        return {Operation::Jump};
    }
  }

  BlockId destinationOf(const Block& block) const {
    return result_.graphs[block.exit().operands[0] + 1].begin;
  }

  /// Whatever leads to a bare `Goto` leads straight to its section.
  BlockId numberOf(BlockId id, std::uint32_t graph) const {
    const Block& block = program_.graphs[graph][id];
    const bool isBare = block.instructions.front().operation == Operation::Goto;
    return isBare ? destinationOf(block) : result_.graphs[graph].begin + id;
  }

  Step stepFor(const Instruction& instruction) const {
    Step step{.operands = instruction.operands};
    Sharing sharing = instruction.hasFixedPointee ? kSharesPointee : 0;
    for (std::size_t index = 0; index < instruction.kinds().size(); ++index) {
      const OperandKind kind = instruction.kinds()[index];
      if (isInput(kind) && program_.isConstant(step.operands[index])) {
        sharing |= 1U << index;
      } else if (isInput(kind) || isOutput(kind)) {
        step.operands[index] = positions_[step.operands[index]];
      }
    }
    const Slot pointee = instruction.pointee.begin;
    step.pointerOffset = static_cast<Word>(positions_[pointee]) - static_cast<Word>(pointee);
    if (isGuard(instruction.operation)) step.guarded = instruction.operands[2];
    step.routine = routineFor(instruction.operation, sharing);
    return step;
  }

  Program& program_;
  TranslatedCode& result_;
  std::vector<std::uint32_t> positions_;
};

}  // namespace

TranslatedCode::TranslatedCode(Program program) : texts(program.texts) {
  Linker(program, *this).run();
  offers = std::move(program.offers);
  image = program.image();
}

}  // namespace ff::playtest
