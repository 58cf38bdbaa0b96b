#include "compiler/analysis/playtest/simulator/TranslatedCode.h"

#include <set>

#include "compiler/analysis/playtest/simulator/Levels.h"
#include "compiler/analysis/playtest/simulator/RowLayout.h"

namespace ff::playtest {
namespace {

/// It needs no code, since whatever leads to it can lead straight to its section.
bool isBareGoto(const Block& block) {
  return block.instructions.front().operation == Operation::Goto;
}

Operation quickestFor(const Instruction& instruction) {
  if (instruction.hasEffect) return instruction.operation;
  switch (instruction.operation) {
    case Operation::Add: return Operation::AddSafe;
    case Operation::Subtract: return Operation::SubtractSafe;
    default: return instruction.operation;
  }
}

std::uint32_t firstSlotAfter(std::span<const VisitMark> marks) {
  const std::uint32_t last = std::ranges::max(marks, {}, &VisitMark::position).position;
  return std::max<std::uint32_t>(last, Game::FirstVisitMark) + 1;
}

class Linker {
 public:
  Linker(const Program& program, TranslatedCode& result)
      : program_(program), result_(result), layout_(program, firstSlotAfter(result.visitMarks)) {}

  void run() {
    result_.entries.resize(program_.graphs.size());
    const std::vector<Level> levels = levelsOf(program_);
    std::vector<std::uint32_t> procedures;
    std::ranges::copy_if(program_.order, std::back_inserter(procedures),
                         [&](std::uint32_t id) { return id > 0 && !program_.isSection(id); });
    for (const Level& level : levels) result_.levels.push_back(makeRoomFor(level));
    for (const std::uint32_t graph : procedures) result_.procedures.push_back(makeRoomFor({graph}));
    result_.blocks.reserve(blocks_ + 1);
    result_.steps.reserve(steps_);

    for (; level_ < levels.size(); ++level_) {
      for (const std::uint32_t graph : levels[level_]) writeGraph(graph);
    }
    for (const std::uint32_t graph : procedures) writeGraph(graph);
    beginBlock(0);
    result_.rowLength = layout_.length();
    result_.zeroedLength = layout_.endOfLasting();
  }

 private:
  TranslatedCode::Extent makeRoomFor(const Level& graphs) {
    const BlockId begin = blocks_;
    for (const std::uint32_t graph : graphs) {
      result_.entries[graph] = blocks_;
      for (const Block& block : program_.graphs[graph]) {
        if (isBareGoto(block)) continue;
        ++blocks_;
        steps_ += block.instructions.size();
      }
    }
    return {begin, blocks_};
  }

  void writeGraph(std::uint32_t graph) {
    layout_.beginGraph();
    numbers_.clear();
    for (BlockId next = result_.entries[graph]; const Block& block : program_.graphs[graph])
      numbers_.push_back(isBareGoto(block) ? destinationOf(block) : next++);
    for (const Block& block : program_.graphs[graph]) {
      if (!isBareGoto(block)) write(block, graph);
    }
    findLoops(result_.entries[graph]);
  }

  /// A loop ends at the last block that leads back to its top. The graph is the last so far.
  void findLoops(BlockId entry) {
    std::set<BlockId> tops;
    std::span<const BlockId> successors = result_.successors;
    for (BlockId id = result_.blocks.size(); id-- > entry;) {
      TranslatedCode::Block& block = result_.blocks[id];
      for (const BlockId next : successors.subspan(block.firstSuccessor)) {
        const bool endsLoop = entry < next && next <= id && tops.insert(next).second;
        if (endsLoop && (block.loopTop == 0 || next < block.loopTop)) block.loopTop = next;
      }
      successors = successors.first(block.firstSuccessor);
    }
  }

  void beginBlock(std::uint32_t graph) {
    result_.blocks.push_back({static_cast<std::uint32_t>(result_.steps.size()),
                              static_cast<std::uint32_t>(result_.successors.size()), graph,
                              level_});
  }

  void write(const Block& block, std::uint32_t graph) {
    beginBlock(graph);
    for (const BlockId next : block.successors) result_.successors.push_back(numbers_[next]);
    for (const Instruction& each :
         std::span(block.instructions).first(block.instructions.size() - 1))
      result_.steps.push_back(stepFor(each));
    result_.steps.push_back(stepFor(linkExit(block)));
  }

  /// A routine with two ways needs two queues that differ.
  Instruction linkExit(const Block& block) {
    const std::span successors = std::span(result_.successors).last(block.successors.size());
    Instruction exit = block.exit();
    const bool hasTwoWays = successors.size() == 2 && successors[0] != successors[1];
    switch (exit.flow()) {
      case ControlFlow::Branch:
      case ControlFlow::Skip: return hasTwoWays ? exit : Instruction{Operation::Jump};
      case ControlFlow::Choose:
        if (exit.operation == Operation::Menu && hasTwoWays) exit.operation = Operation::MenuOfTwo;
        return exit;
      case ControlFlow::Call: exit.operands[0] = result_.entries[exit.operands[0]]; return exit;
      default:
        if (exit.operation != Operation::Goto) return exit;
        result_.successors.push_back(destinationOf(block));
        return {Operation::Jump};
    }
  }

  BlockId destinationOf(const Block& block) const {
    return result_.entries[block.exit().operands[0] + 1];
  }

  Step stepFor(const Instruction& instruction) {
    Step step{.operands = instruction.operands};
    Sharing sharing = instruction.hasFixedPointee ? kSharesPointee : 0;
    for (std::size_t index = 0; index < instruction.kinds().size(); ++index) {
      const OperandKind kind = instruction.kinds()[index];
      if (isInput(kind) && program_.isConstant(step.operands[index])) {
        sharing |= 1U << index;
      } else if (isInput(kind) || isOutput(kind)) {
        step.operands[index] = layout_.positionOf(step.operands[index]);
      }
    }
    if (instruction.pointee.size() > 0 && !instruction.hasFixedPointee) {
      const Slot pointee = instruction.pointee.begin;
      step.pointerOffset = static_cast<Word>(layout_.positionOf(pointee) - pointee);
    }
    if (instruction.operation == Operation::Enter) {
      const VisitMark mark = result_.visitMarks[result_.blocks.back().graph];
      step.operands = {step.operands[0], mark.position, mark.value};
    }
    if (isGuard(instruction.operation)) step.guarded = instruction.operands[2];
    step.routine = routineFor(quickestFor(instruction), sharing);
    return step;
  }

  const Program& program_;
  TranslatedCode& result_;
  RowLayout layout_;
  /// How many there will be.
  BlockId blocks_ = 0;
  std::size_t steps_ = 0;
  /// These are of the graph that is being written.
  std::uint32_t level_ = 0;
  std::vector<BlockId> numbers_;
};

}  // namespace

TranslatedCode::TranslatedCode(Program program)
    : visitMarks(visitMarksOf(program)), texts(program.texts) {
  Linker(program, *this).run();
  offers = std::move(program.offers);
  image = program.image();
}

}  // namespace ff::playtest
