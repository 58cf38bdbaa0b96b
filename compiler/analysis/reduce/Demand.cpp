#include "compiler/analysis/reduce/Demand.h"

#include <algorithm>

namespace ff::analysis {
namespace {

/// Taking from a cell raises its cap. In a loop that would go on for ever, so it stops here.
constexpr Word kMaxRaisedCap = 8;

/// For one operand of a sum whose other operand is at least `otherLow`.
Word capOfTerm(Word capOfSum, std::int64_t otherLow) {
  if (otherLow >= 0) return capOfSum;
  return capOfSum - otherLow <= kMaxRaisedCap ? static_cast<Word>(capOfSum - otherLow) : kUncapped;
}

Word capAbove(Word value) { return value == kUncapped ? value : std::max(value + 1, 0); }

class Demander {
 public:
  Demander(const Bytecode& code, const Premises& premises, const Step& step, Needs& needs)
      : code_(code),
        premises_(premises),
        step_(step),
        instruction_(code.at(step.address)),
        needs_(needs) {}

  Duty run(bool decides) && {
    using enum Opcode;
    const Opcode opcode = instruction_.opcode;
    const bool isControl = opcode == Goto || opcode == GotoValue || opcode == Finish ||
                           opcode == Fail || opcode == Offer || opcode == OfferAction ||
                           opcode == Choose;
    duty_.isNeeded = step_.mayFail || decides || isControl ||
                     (opcode == SkipIfNoChoice && step_.successors.size() > 1);
    if (opcode == Copy) {
      copy(runOf(0), instruction_.operands[1]);
    } else if (opcode == Load && step_.isPointeeExact) {
      copy(runOf(0), step_.pointee.begin);
    } else if (opcode == Store && step_.isPointeeExact) {
      copy(step_.pointee, instruction_.operands[2]);
    } else {
      noteWrites();
      if (duty_.isNeeded) noteReads();
    }
    return std::move(duty_);
  }

 private:
  Run runOf(std::size_t operand) const { return code_.runOf(instruction_, operand); }

  /// Gives the highest cap among the cells. One that is surely overwritten is not needed earlier.
  Word write(Run run, bool isSure) {
    Word highest = kUnneeded;
    code_.forEachCell(run, [&](Run cell) {
      const Word cap = needs_.capOf(cell.begin);
      if (cap == kUnneeded) return;
      highest = std::max(highest, cap);
      duty_.isNeeded = true;
      duty_.touched.push_back(cell.begin);
      if (isSure && run.begin <= cell.begin && cell.end <= run.end) needs_.release(cell.begin);
    });
    return highest;
  }

  void read(Run run, Word cap) {
    if (code_.isConstant(run.begin) || cap == kUnneeded) return;
    code_.forEachCell(run, [&](Run cell) {
      needs_.require(cell.begin, cell.size() > 1 ? kUncapped : cap);
      duty_.touched.push_back(cell.begin);
    });
  }

  /// An operand that can have only one value is a constant in the reduced code.
  void readOperand(std::size_t index, Word cap = kUncapped) {
    if (instruction_.kinds()[index] != OperandKind::In || !step_.ranges.at(index).isSingle())
      read(runOf(index), cap);
  }

  /// Each slot is needed only as far as its copy is.
  void copy(Run to, Slot from) {
    std::vector<std::pair<Run, Word>> sources;
    code_.forEachCell(to, [&](Run cell) {
      const Run part{std::max(cell.begin, to.begin), std::min(cell.end, to.end)};
      sources.emplace_back(Run{from + (part.begin - to.begin), from + (part.end - to.begin)},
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
        duty_.resultCap = std::max(duty_.resultCap, write(runOf(index), true));
    }
    if (opcode == Store || opcode == Append || opcode == Remove)
      duty_.resultCap = std::max(duty_.resultCap, write(step_.pointee, false));
    if (opcode != ApplySettings) return;
    for (const Premises::Setting& setting : premises_.settings)
      write({setting.slot, setting.slot + 1}, true);
  }

  void noteReads() {
    using enum Opcode;
    const Word cap = step_.mayFail ? kUncapped : duty_.resultCap;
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
      // Their words are only for the reader.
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

  /// The operand that can go higher matters only until it has passed the other.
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
  const Premises& premises_;
  const Step& step_;
  Instruction instruction_;
  Needs& needs_;
  Duty duty_;
};

}  // namespace

Duty demand(const Bytecode& code, const Premises& premises, const Step& step, bool decides,
            Needs& needs) {
  return Demander(code, premises, step, needs).run(decides);
}

}  // namespace ff::analysis
