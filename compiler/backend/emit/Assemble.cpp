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
      : program_(program), sources_(sources), stateSlots_(stateSlotsOf(program)) {}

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
    const std::uint32_t offset = range.begin;
    const format::Line line(result_.code.size(), sources_.fileAt(offset).index,
                            sources_.lineAt(offset));
    std::vector<format::Line>& lines = result_.lines;
    if (lines.empty() || lines.back().file() != line.file() || lines.back().line() != line.line())
      lines.push_back(line);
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
