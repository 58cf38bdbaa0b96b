#include "compiler/analysis/slice/StepDemand.h"

#include <algorithm>

namespace ff::analysis {
namespace {

/// Subtracting from a cell raises its cap. In a loop that would never converge, so a cap above this
/// becomes `kUncapped`.
constexpr Word kMaxRaisedCap = 8;

/// The cap of one operand of a sum whose other operand is at least `otherLow`.
Word capOfTerm(Word capOfSum, std::int64_t otherLow) {
  if (otherLow >= 0) return capOfSum;
  return capOfSum - otherLow <= kMaxRaisedCap ? static_cast<Word>(capOfSum - otherLow) : kUncapped;
}

Word capAbove(Word value) { return value == kUncapped ? value : std::max(value + 1, 0); }

class DemandPropagator {
 public:
  DemandPropagator(const Bytecode& code, const Assumptions& assumptions, const FlowStep& step,
                   LiveCells& live)
      : code_(code),
        assumptions_(assumptions),
        step_(step),
        instruction_(code.at(step.address)),
        live_(live) {}

  StepDemand run(bool isRelevantBranch) && {
    using enum Opcode;
    const Opcode opcode = instruction_.opcode;
    const bool isControl = opcode == Goto || opcode == GotoValue || opcode == Finish ||
                           opcode == Fail || opcode == Offer || opcode == OfferAction ||
                           opcode == Choose;
    demand_.isNeeded = step_.mayFail || isRelevantBranch || isControl ||
                       (opcode == SkipIfNoChoice && step_.successors.size() > 1);
    if (opcode == Copy) {
      copy(slotsOf(0), instruction_.operands[1]);
    } else if (opcode == Load && step_.isPointeeExact) {
      copy(slotsOf(0), step_.pointee.begin);
    } else if (opcode == Store && step_.isPointeeExact) {
      copy(step_.pointee, instruction_.operands[2]);
    } else {
      noteWrites();
      if (demand_.isNeeded) noteReads();
    }
    return std::move(demand_);
  }

 private:
  SlotRange slotsOf(std::size_t operand) const { return code_.slotsOf(instruction_, operand); }

  /// Returns the highest cap among the written cells. A cell that is surely overwritten is dead
  /// before the step.
  Word write(SlotRange range, bool isSure) {
    Word highest = kDead;
    code_.forEachCell(range, [&](SlotRange cell) {
      const Word cap = live_.capOf(cell.begin);
      if (cap == kDead) return;
      highest = std::max(highest, cap);
      demand_.isNeeded = true;
      demand_.touched.push_back(cell.begin);
      if (isSure && range.begin <= cell.begin && cell.end <= range.end) live_.kill(cell.begin);
    });
    return highest;
  }

  void read(SlotRange range, Word cap) {
    if (code_.isConstant(range.begin) || cap == kDead) return;
    code_.forEachCell(range, [&](SlotRange cell) {
      live_.markLive(cell.begin, cell.size() > 1 ? kUncapped : cap);
      demand_.touched.push_back(cell.begin);
    });
  }

  /// An operand that can have only one value is a constant in the reduced code.
  void readOperand(std::size_t index, Word cap = kUncapped) {
    if (instruction_.kinds()[index] != OperandKind::In || !step_.ranges.at(index).isSingle())
      read(slotsOf(index), cap);
  }

  /// Each source slot gets the cap of the slot that it is copied to.
  void copy(SlotRange to, Slot from) {
    std::vector<std::pair<SlotRange, Word>> sources;
    code_.forEachCell(to, [&](SlotRange cell) {
      const SlotRange part{std::max(cell.begin, to.begin), std::min(cell.end, to.end)};
      sources.emplace_back(SlotRange{from + (part.begin - to.begin), from + (part.end - to.begin)},
                           write(part, true));
    });
    for (const auto& [source, cap] : sources) read(source, cap);
  }

  void noteWrites() {
    using enum Opcode;
    const Opcode opcode = instruction_.opcode;
    for (std::size_t index = 0; index < instruction_.operands.size(); ++index) {
      const OperandKind kind = instruction_.kinds()[index];
      if (kind == OperandKind::Out || kind == OperandKind::OutRun)
        demand_.resultCap = std::max(demand_.resultCap, write(slotsOf(index), true));
    }
    if (opcode == Store || opcode == Append || opcode == Remove)
      demand_.resultCap = std::max(demand_.resultCap, write(step_.pointee, false));
    if (opcode != ApplySettings) return;
    for (const Assumptions::InitialValue& setting : assumptions_.settings)
      write({setting.slot, setting.slot + 1}, true);
  }

  void noteReads() {
    using enum Opcode;
    const Word cap = step_.mayFail ? kUncapped : demand_.resultCap;
    if (instruction_.isConditionalJump()) return readCompared(0, 1);
    switch (instruction_.opcode) {
      case Move: return readOperand(1, cap);
      case Add:
        return readPair(capOfTerm(cap, step_.ranges[2].low), capOfTerm(cap, step_.ranges[1].low));
      case Subtract:
        return readPair(capOfTerm(cap, -std::int64_t{step_.ranges[2].high}), kUncapped);
      case Min:
      case Max: return readPair(cap, cap);
      case Equal:
      case NotEqual:
      case Less:
      case LessEqual: return readCompared(1, 2);
      case Load: readOperand(1); return read(step_.pointee, cap);
      case Store: readOperand(0); return readOperand(2, cap);
      // Their text is only shown to the reader.
      case Finish:
      case Fail: return;
      case AskText: return readOperand(2);
      case AskNumber: readOperand(2); return readOperand(3);
      default: return readEverything();
    }
  }

  void readPair(Word firstCap, Word secondCap) {
    readOperand(1, firstCap);
    readOperand(2, secondCap);
  }

  /// The operand with the higher maximum is capped just above the other's maximum.
  void readCompared(std::size_t a, std::size_t b) {
    const Word highOfA = step_.ranges.at(a).high;
    const Word highOfB = step_.ranges.at(b).high;
    readOperand(a, highOfA > highOfB ? capAbove(highOfB) : kUncapped);
    readOperand(b, highOfB > highOfA ? capAbove(highOfA) : kUncapped);
  }

  void readEverything() {
    for (std::size_t index = 0; index < instruction_.operands.size(); ++index) {
      const OperandKind kind = instruction_.kinds()[index];
      if (kind == OperandKind::In || kind == OperandKind::InRun) readOperand(index);
    }
    read(step_.pointee, kUncapped);
  }

  const Bytecode& code_;
  const Assumptions& assumptions_;
  const FlowStep& step_;
  Instruction instruction_;
  LiveCells& live_;
  StepDemand demand_;
};

}  // namespace

StepDemand propagateDemand(const Bytecode& code, const Assumptions& assumptions,
                           const FlowStep& step, bool isRelevantBranch, LiveCells& live) {
  return DemandPropagator(code, assumptions, step, live).run(isRelevantBranch);
}

}  // namespace ff::analysis
