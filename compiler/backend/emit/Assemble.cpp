#include "compiler/backend/emit/Assemble.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace ff::backend {

namespace {

bool jumpsToNextBlock(const ir::Instruction& instruction, ir::BlockId block) {
  return instruction.opcode == Opcode::Jump &&
         std::cmp_equal(instruction.operands[0].value, block + 1);
}

class Assembler {
 public:
  Assembler(const ir::Program& program, const Sources& sources)
      : program_(program), sources_(sources), stateSlots_(stateSlotsOf(program)) {
    // Generous guesses. A table that grows is copied, while what is never filled costs nothing.
    constexpr std::size_t kUsualInstructions = 16;
    const std::size_t instructions = kUsualInstructions * program.functions.size();
    result_.code.reserve(instructions * kMaxOperands);
    result_.lines.reserve(instructions);
    result_.origins.reserve(instructions);
  }

  Assembly run() && {
    // Only one section runs at a time, so they share a frame. It comes last.
    std::uint32_t sectionFrame = program_.layout.slots;
    for (const ir::Function& function : program_.functions)
      sectionFrame += function.isSection() ? 0 : function.frameSlots;
    std::uint32_t nextFrame = program_.layout.slots;
    for (const ir::Function& function : program_.functions) {
      frame_ = function.isSection() ? sectionFrame
                                    : std::exchange(nextFrame, nextFrame + function.frameSlots);
      encode(function);
    }
    for (const Address call : callees_) result_.code[call] = result_.entries[result_.code[call]];
    // The last function may end in a call that never returns, which the verifier cannot know.
    result_.code.insert(result_.code.end(),
                        {static_cast<std::uint32_t>(Opcode::Fail), slotOfConstant(0)});
    return std::move(result_);
  }

 private:
  void placeBlocks(const ir::Function& function, Address address) {
    blockAddresses_.clear();
    for (ir::BlockId id = 0; id < function.blocks.size(); ++id) {
      blockAddresses_.push_back(address);
      for (const ir::Instruction& instruction : function.blocks[id].instructions) {
        if (!jumpsToNextBlock(instruction, id)) address += infoOf(instruction.opcode).size();
      }
    }
  }

  void encode(const ir::Function& function) {
    result_.entries.push_back(result_.code.size());
    placeBlocks(function, result_.entries.back());
    for (ir::BlockId id = 0; id < function.blocks.size(); ++id) {
      for (const ir::Instruction& instruction : function.blocks[id].instructions) {
        if (!jumpsToNextBlock(instruction, id)) encode(instruction);
      }
    }
  }

  void encode(const ir::Instruction& instruction) {
    noteOrigin(instruction.range);
    result_.code.push_back(static_cast<std::uint32_t>(instruction.opcode));
    for (const ir::Operand& operand :
         std::span(instruction.operands).first(infoOf(instruction.opcode).operands().size())) {
      if (operand.kind == ir::Operand::Kind::Function) callees_.push_back(result_.code.size());
      result_.code.push_back(wordOf(operand));
    }
  }

  std::uint32_t wordOf(ir::Operand operand) {
    switch (operand.kind) {
      case ir::Operand::Kind::Constant:
      case ir::Operand::Kind::Section: return slotOfConstant(operand.value);
      case ir::Operand::Kind::Local: return frame_ + operand.value;
      case ir::Operand::Kind::Block: return blockAddresses_[operand.value];
      case ir::Operand::Kind::Function:
      case ir::Operand::Kind::Immediate:
      case ir::Operand::Kind::Global: break;
    }
    return operand.value;
  }

  std::uint32_t slotOfConstant(Word value) {
    const auto [entry, isNew] =
        constantSlots_.try_emplace(value, stateSlots_ + result_.constants.size());
    if (isNew) result_.constants.push_back(value);
    return entry->second;
  }

  void noteOrigin(SourceRange range) {
    if (!result_.origins.empty() && result_.origins.back().range == range) return;
    result_.origins.push_back({static_cast<Address>(result_.code.size()), range});
    const SourceFile& file = sources_.fileAt(range.begin);
    const format::Line line(result_.code.size(), file.index, lineAt(file, range.begin));
    std::vector<format::Line>& lines = result_.lines;
    if (lines.empty() || lines.back().file() != line.file() || lines.back().line() != line.line())
      lines.push_back(line);
  }

  /// It is usually near the last one, which saves a search of the whole file.
  std::uint32_t lineAt(const SourceFile& file, std::uint32_t offset) const {
    constexpr std::size_t kNear = 8;
    const std::size_t last = result_.lines.empty() ? 0 : result_.lines.back().line();
    if (last >= kNear && last + kNear <= file.lineStarts.size()) {
      const auto near = std::span(file.lineStarts).subspan(last - kNear, 2 * kNear);
      const auto after = std::ranges::upper_bound(near, offset - file.offset);
      if (after != near.begin() && after != near.end())
        return last - kNear + (after - near.begin());
    }
    return sources_.lineAt(offset);
  }

  const ir::Program& program_;
  const Sources& sources_;
  std::uint32_t stateSlots_;
  Assembly result_;
  std::unordered_map<Word, std::uint32_t> constantSlots_;
  /// The words that name a function, until all entries are known.
  std::vector<Address> callees_;
  // Of the function at hand.
  std::uint32_t frame_ = 0;
  std::vector<Address> blockAddresses_;
};

}  // namespace

SourceRange Assembly::originOf(Address address) const {
  return std::prev(std::ranges::upper_bound(origins, address, {}, &CodeOrigin::address))->range;
}

Assembly assemble(const ir::Program& program, const Sources& sources) {
  return Assembler(program, sources).run();
}

}  // namespace ff::backend
