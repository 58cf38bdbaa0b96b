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
    demand_.isNeeded = step_.mayFail || directsGame(isRelevantBranch);
    if (opcode == Copy) {
      copy(slotsOf(0), instruction_.operands[1]);
    } else if (opcode == Load && step_.isPointeeExact) {
      copy(slotsOf(0), step_.pointee.begin);
    } else if (opcode == Store && step_.isPointeeExact) {
      copy(step_.pointee, instruction_.operands[2]);
    } else if (opcode == Load && step_.stride != 0) {
      loadFields();
    } else if (opcode == Store && step_.stride != 0) {
      storeFields();
    } else {
      noteWrites();
      if (demand_.isNeeded) noteReads();
    }
    return std::move(demand_);
  }

 private:
  SlotRange slotsOf(std::size_t operand) const { return code_.slotsOf(instruction_, operand); }

  bool directsGame(bool isRelevantBranch) const {
    switch (instruction_.flow()) {
      case ControlFlow::Next: return instruction_.effect() == SideEffect::Offers;
      // A kernel is written from the flow graph, whose edges stand for these.
      case ControlFlow::Jump:
      case ControlFlow::Call:
      case ControlFlow::Return: return false;
      case ControlFlow::Branch: return isRelevantBranch;
      case ControlFlow::Skip: return step_.successors.size() > 1;
      case ControlFlow::Goto:
      case ControlFlow::Choose:
      case ControlFlow::End: break;
    }
    return true;
  }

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

  /// Each field of the result needs only the same field of the elements.
  void loadFields() {
    const SlotRange result = slotsOf(0);
    std::vector<Word> caps;
    for (Slot slot = result.begin; slot < result.end; ++slot)
      caps.push_back(write({slot, slot + 1}, true));
    step_.forEachReached(result.size(),
                         [&](Slot slot, Slot place) { read({slot, slot + 1}, caps[place]); });
    if (demand_.isNeeded) readOperand(1);
  }

  void storeFields() {
    const SlotRange source = slotsOf(2);
    std::vector<Word> caps(source.size(), kDead);
    step_.forEachReached(source.size(), [&](Slot slot, Slot place) {
      caps[place] = std::max(caps[place], write({slot, slot + 1}, false));
    });
    for (Slot slot = source.begin; const Word cap : caps) {
      read({slot, slot + 1}, cap);
      ++slot;
    }
    if (demand_.isNeeded) readOperand(0);
  }

  void noteWrites() {
    for (std::size_t index = 0; index < instruction_.operands.size(); ++index) {
      if (isOutput(instruction_.kinds()[index]))
        demand_.resultCap = std::max(demand_.resultCap, write(slotsOf(index), true));
    }
    switch (instruction_.effect()) {
      case SideEffect::Stores:
        demand_.resultCap = std::max(demand_.resultCap, write(step_.pointee, false));
        break;
      case SideEffect::Settings:
        for (const Assumptions::InitialValue& setting : assumptions_.settings)
          write({setting.slot, setting.slot + 1}, true);
        break;
      // These write no other slot, so a roll or a question whose result is dead is not needed.
      case SideEffect::None:
      case SideEffect::Loads:
      case SideEffect::ReadsHere:
      case SideEffect::MakesText:
      case SideEffect::Rolls:
      case SideEffect::Narrates:
      case SideEffect::Offers:
      case SideEffect::Asks: break;
    }
  }

  /// The default assumes the worst. The cases are those that are known to need less.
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
      case Divide:
      case Remainder: return readDivided();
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

  /// All divisors above the dividend give one result. If that is not needed, all that matters is
  /// whether the division fails, and it fails alike for all positive operands.
  void readDivided() {
    if (demand_.resultCap == kDead) return readPair(0, 1);
    const ValueRange dividend = step_.ranges[1];
    const std::int64_t most = std::max<std::int64_t>(dividend.high, -std::int64_t{dividend.low});
    readPair(kUncapped, most < kUncapped ? capAbove(static_cast<Word>(most)) : kUncapped);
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
      if (isInput(instruction_.kinds()[index])) readOperand(index);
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
