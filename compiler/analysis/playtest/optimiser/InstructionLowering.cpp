#include "compiler/analysis/playtest/optimiser/InstructionLowering.h"

#include "compiler/analysis/playtest/optimiser/StepCosts.h"

namespace ff::playtest {
namespace {

using analysis::FlowStep;
using analysis::ValueRange;

/// A run of up to this many slots is moved slot by slot, so that each can be a constant or dead.
constexpr Slot kMaxSplitRun = 16;

class InstructionLowerer {
 public:
  InstructionLowerer(const LoweringContext& context, const FlowStep& step,
                     std::vector<Instruction>& out)
      : context_(context),
        program_(context.program),
        step_(step),
        instruction_(withConstants(context, step)),
        operands_(instruction_.operands),
        out_(out) {}

  void run() {
    using enum Operation;
    switch (instruction_.operation) {
      case Copy: return copy(operands_[0], operands_[1], operands_[2]);
      case Clear: return clear();
      case PointTo: return set(operands_[0], static_cast<Word>(operands_[1]));
      case Load: return load();
      case Store: return store();
      case Element: return findElement();
      case Add:
      case Subtract:
      case Multiply:
      case Min:
      case Max: return calculate();
      case Equal:
      case NotEqual:
      case Less:
      case LessEqual: return compare();
      case Roll: return roll();
      case ApplySettings:
        for (const auto& setting : context_.assumptions.settings) set(setting.slot, setting.value);
        return;
      // Nobody reads the prompt.
      case AskText:
      case AskNumber: instruction_.operands[1] = program_.constant(0); return keep();
      default: return keep();
    }
  }

 private:
  void keep() { out_.push_back(instruction_); }
  void set(Slot slot, Word value) { out_.push_back(Instruction::move(slot, constant(value))); }
  Slot constant(Word value) { return program_.constant(value); }

  void copy(Slot to, Slot from, Slot length) {
    if (length > kMaxSplitRun) return out_.push_back({Operation::Copy, false, {to, from, length}});
    for (Slot done = 0; done < length; ++done) {
      // The two runs may overlap.
      const Slot place = to < from ? done : length - 1 - done;
      out_.push_back(Instruction::move(to + place, from + place));
    }
  }

  void clear() {
    if (operands_[1] > kMaxSplitRun) return keep();
    for (Slot place = 0; place < operands_[1]; ++place) set(operands_[0] + place, 0);
  }

  void load() {
    const auto [to, pointer, offset, length, unused] = operands_;
    if (step_.isPointeeExact) return copy(to, step_.pointee.begin, length);
    const bool overlaps = to < step_.pointee.end && step_.pointee.begin < to + length;
    if (length > kMaxSplitRun || (length > 1 && overlaps)) return keep();
    const auto loadOne = [&](Slot slot) {
      out_.push_back(
          {Operation::LoadOne, false, {slot, pointer, offset + slot - to}, step_.pointee});
    };
    // The pointer may be among the slots that are written, and then goes last.
    for (Slot slot = to; slot < to + length; ++slot) {
      if (slot != pointer) loadOne(slot);
    }
    if (pointer - to < length) loadOne(pointer);
  }

  void store() {
    if (step_.isPointeeExact) return copy(step_.pointee.begin, operands_[2], operands_[3]);
    if (operands_[3] == 1) instruction_.operation = Operation::StoreOne;
    keep();
  }

  void findElement() {
    const bool isSum = !instruction_.hasEffect && operands_[3] == 1;
    if (!isSum) return keep();
    out_.push_back({Operation::Add, false, {operands_[0], operands_[1], operands_[2]}});
  }

  /// Whether the result is always the operand `a`, whatever `b` is within its range.
  bool givesFirst(ValueRange a, ValueRange b) const {
    switch (instruction_.operation) {
      case Operation::Multiply: return b == ValueRange{1, 1};
      case Operation::Min: return a.high <= b.low;
      case Operation::Max: return a.low >= b.high;
      default: return b == ValueRange{0, 0};
    }
  }

  void calculate() {
    if (step_.takesIndex) return keep();
    const bool commutes = instruction_.operation != Operation::Subtract;
    if (givesFirst(step_.ranges[1], step_.ranges[2])) return copy(operands_[0], operands_[1], 1);
    if (commutes && givesFirst(step_.ranges[2], step_.ranges[1]))
      return copy(operands_[0], operands_[2], 1);
    keep();
  }

  void compare() {
    const auto opcode = static_cast<Opcode>(instruction_.operation);
    for (const bool truth : {false, true}) {
      if (!analysis::assuming(opcode, !truth, step_.ranges[1], step_.ranges[2]))
        return set(operands_[0], Word{truth});
    }
    keep();
  }

  void roll() {
    const ValueRange count = step_.ranges[1];
    const ValueRange sides = step_.ranges[2];
    const bool isSimple = count.isSingle() && (count.low == 1 || count.low == 2) &&
                          sides.isSingle() && sides.low >= 1 && sides.low <= kMaxSides;
    if (!isSimple) return keep();
    out_.push_back({count.low == 1 ? Operation::RollOne : Operation::RollTwo,
                    true,
                    {operands_[0], static_cast<std::uint32_t>(sides.low)}});
  }

  const LoweringContext& context_;
  Program& program_;
  const FlowStep& step_;
  Instruction instruction_;
  const std::array<std::uint32_t, kMaxOperands>& operands_;
  std::vector<Instruction>& out_;
};

bool changesOnlySlots(SideEffect effect) {
  switch (effect) {
    case SideEffect::None:
    case SideEffect::Loads:
    case SideEffect::Stores:
    case SideEffect::ReadsHere:
    case SideEffect::Settings:
    case SideEffect::MakesText:
    case SideEffect::Narrates: return true;
    case SideEffect::Rolls:
    case SideEffect::Offers:
    case SideEffect::Asks: break;
  }
  return false;
}

/// Whether texts of this step's length could fill half the pool, if every slot held one. The other
/// half is for those that the simulator makes.
bool mayFillPool(const analysis::Bytecode& code, const FlowStep& step) {
  const std::uint64_t bytes = step.assumedBound + TextPool::kOverheadBytes;
  return bytes * (code.stateSlots() + 1) > kMaxTextPoolBytes / 2;
}

bool hasEffect(const analysis::Bytecode& code, const FlowStep& step) {
  const analysis::Instruction instruction = code.at(step.address);
  return instruction.flow() != ControlFlow::Next || !changesOnlySlots(instruction.effect()) ||
         !cannotFail(step) || !hasKnownCost(instruction, step) ||
         (instruction.effect() == SideEffect::MakesText && mayFillPool(code, step));
}

std::optional<Word> onlyValueOf(const analysis::Bytecode& code, const FlowStep& step,
                                std::size_t operand) {
  const analysis::Instruction instruction = code.at(step.address);
  if (!isInput(instruction.kinds()[operand])) return std::nullopt;
  const SlotRange slots = code.slotsOf(instruction, operand);
  if (slots.size() != 1) return std::nullopt;
  if (code.isConstant(slots.begin)) return code.constantIn(slots.begin);
  // The range of what looks like an index into a table is a guess.
  const bool isGuess = step.takesIndex && operand == 2 && instruction.opcode == Opcode::Add;
  const ValueRange range = step.ranges[operand];
  return range.isSingle() && !isGuess ? std::optional(range.low) : std::nullopt;
}

}  // namespace

Instruction withConstants(const LoweringContext& context, const FlowStep& step) {
  const analysis::Instruction original = context.code.at(step.address);
  Instruction instruction{.operation = static_cast<Operation>(original.opcode),
                          .hasEffect = hasEffect(context.code, step),
                          .pointee = step.pointee};
  for (std::size_t index = 0; index < original.operands.size(); ++index) {
    const std::optional<Word> value = onlyValueOf(context.code, step, index);
    instruction.operands[index] =
        value ? context.program.constant(*value) : original.operands[index];
  }
  return instruction;
}

Instruction lowerBranch(const LoweringContext& context, const FlowStep& step) {
  const Instruction jump = withConstants(context, step);
  const std::size_t variable = step.ranges[0].isSingle() ? 1 : 0;
  if (!step.ranges[1 - variable].isSingle()) return jump;
  for (const bool jumps : {false, true}) {
    const auto sides = analysis::assuming(static_cast<Opcode>(jump.operation), jumps,
                                          step.ranges[0], step.ranges[1]);
    if (!sides) continue;
    const ValueRange values = variable == 0 ? sides->first : sides->second;
    if (!values.isSingle()) continue;
    return {jumps ? Operation::JumpIfEqual : Operation::JumpIfNotEqual,
            true,
            {jump.operands[variable], context.program.constant(values.low)}};
  }
  return jump;
}

void lowerInstruction(const LoweringContext& context, const FlowStep& step,
                      std::vector<Instruction>& out) {
  if (context.code.at(step.address).effect() != SideEffect::Narrates)
    InstructionLowerer(context, step, out).run();
}

}  // namespace ff::playtest
