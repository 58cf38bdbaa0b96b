#include "compiler/analysis/reduce/Predict.h"

#include <algorithm>

#include "vm/Dice.h"

namespace ff::analysis {
namespace {

using Wide = std::int64_t;

const Known kTruth = Known::within({0, 1});

class Prediction {
 public:
  Prediction(const Bytecode& code, const Instruction& instruction, Step& step, Knowledge& knowledge)
      : code_(code),
        instruction_(instruction),
        operands_(instruction.operands),
        step_(step),
        knowledge_(knowledge) {}

  void run() {
    const bool readsTypedText = readInputs();
    using enum Opcode;
    const Opcode opcode = instruction_.opcode;
    if (opcode >= Add && opcode <= Max) return calculate();
    if ((opcode >= Equal && opcode <= LessEqual) || instruction_.isConditionalJump())
      return compare(readsTypedText);
    switch (opcode) {
      case Move: return give(inputs_[1]);
      case Copy: return knowledge_.copy(runOf(0), operands_[1]);
      case Clear: return knowledge_.fill(runOf(0), Known::exactly(0));
      case PointTo: return pointTo();
      case Load: return load();
      case Store: return store();
      case Element: return findElement();
      case Append: return append();
      case Remove: return remove();
      case Contains: return lookInto(kTruth, touchList(inputs_[1]).isTyped || readsTypedText);
      case Sum: return sum();
      case EqualRuns: return lookInto(kTruth, readsTypedText);
      case TextLength: return lookInto(Known::within({0, kMaxTextBytes}), readsTypedText);
      case Show:
      case Join: return give({.isTyped = readsTypedText});
      case AskText: return give({.isTyped = true});
      case AskNumber: return askNumber();
      case Roll:
      case RollByRule: return roll();
      case Pick: return pick();
      default: return giveAnything();
    }
  }

 private:
  Run runOf(std::size_t operand) const { return code_.runOf(instruction_, operand); }
  void give(const Known& known) { knowledge_.set(operands_[0], known); }

  /// Gives whether any may be a typed text.
  bool readInputs() {
    bool isTyped = false;
    for (std::size_t index = 0; index < operands_.size(); ++index) {
      const OperandKind kind = instruction_.kinds()[index];
      if (kind != OperandKind::In && kind != OperandKind::InRun) continue;
      inputs_.at(index) = knowledge_.anyIn(runOf(index));
      step_.ranges.at(index) = inputs_.at(index).range;
      isTyped |= inputs_.at(index).isTyped;
    }
    return isTyped;
  }

  /// For instructions that need no closer look. Only those of the arena give anything, and their
  /// numbers are modest. A bout that its library has started soundly stays sound.
  void giveAnything() {
    step_.mayFail = instruction_.opcode == Opcode::StartBout ||
                    instruction_.opcode == Opcode::JoinBout ||
                    instruction_.opcode == Opcode::TakeTurn;
    for (std::size_t index = 0; index < operands_.size(); ++index) {
      const OperandKind kind = instruction_.kinds()[index];
      if (kind == OperandKind::Out || kind == OperandKind::OutRun)
        knowledge_.fill(runOf(index), {.reach = Known::kCounterReach});
    }
  }

  // ---- Values

  void calculate() {
    const Calculated result = analysis::calculate(instruction_.opcode, inputs_[1], inputs_[2]);
    step_.mayFail = result.mayFail;
    give(result.value);
  }

  void compare(bool readsTypedText) {
    using enum Opcode;
    const Opcode opcode = instruction_.opcode;
    step_.isDoubtful = readsTypedText && (opcode == Equal || opcode == NotEqual ||
                                          opcode == JumpIfEqual || opcode == JumpIfNotEqual);
    if (instruction_.isConditionalJump()) return;
    const auto canBe = [&](bool truth) {
      return assuming(opcode, truth, inputs_[1].range, inputs_[2].range).has_value();
    };
    give(Known::within({Word{!canBe(false)}, Word{canBe(true)}}));
  }

  void lookInto(const Known& result, bool readsTypedText) {
    step_.isDoubtful = readsTypedText;
    give(result);
  }

  void askNumber() {
    step_.mayFail = inputs_[2].range.high > inputs_[3].range.low;
    give(either(inputs_[2], inputs_[3]));
  }

  void roll() {
    const Range count = inputs_[1].range;
    const Range sides = inputs_[2].range;
    const auto rule =
        instruction_.opcode == Opcode::Roll ? DiceRule::Sum : static_cast<DiceRule>(operands_[4]);
    const Wide most = Wide{std::max(count.high, 0)} * std::max(sides.high, 0);
    const bool explodes = rule == DiceRule::Exploding;
    step_.mayFail = count.high > kMaxDice || sides.high > kMaxSides || most > Range().high ||
                    (explodes && sides.holds(1));

    const bool addsEveryDie = (rule == DiceRule::Sum || explodes) && sides.low > 0;
    Known total = Known::within({addsEveryDie ? std::max(count.low, 0) : 0,
                                 static_cast<Word>(std::min<Wide>(most, Range().high))});
    if (explodes) {
      // Further explosions than this are rarer than the cut-off.
      constexpr Wide kMaxExplosions = 50;
      total.range.high = Range().high;
      total.reach = std::min(total.reach * kMaxExplosions, Known().reach);
    }
    give(total);
  }

  void pick() {
    step_.mayFail = inputs_[1].range.low <= 0;
    give(Known::within({1, std::max(inputs_[1].range.high, 1)}));
  }

  // ---- Pointers

  void pointTo() {
    Known pointer = Known::exactly(static_cast<Word>(operands_[1]));
    pointer.pointee = runOf(1);
    give(pointer);
  }

  /// Notes the slots that lie from `offset` to `end` past the pointer, and gives what they hold.
  Known touch(const Known& pointer, Wide offset, Wide end) {
    const Run whole = pointer.pointee.size() > 0 ? pointer.pointee : Run{0, code_.stateSlots()};
    const Wide first = std::clamp<Wide>(pointer.range.low + offset, whole.begin, whole.end - 1);
    const Wide past = std::clamp<Wide>(pointer.range.high + end, first + 1, whole.end);
    step_.pointee = {static_cast<Slot>(first), static_cast<Slot>(past)};
    step_.isPointeeExact = pointer.range.isSingle() && past - first == end - offset;
    return knowledge_.anyIn(step_.pointee);
  }

  void write(const Known& known) {
    if (step_.isPointeeExact) {
      knowledge_.fill(step_.pointee, known);
    } else {
      knowledge_.allow(step_.pointee, known);
    }
  }

  void load() {
    const Known any = touch(inputs_[1], operands_[2], Wide{operands_[2]} + operands_[3]);
    if (step_.isPointeeExact) {
      knowledge_.copy(runOf(0), step_.pointee.begin);
    } else {
      knowledge_.fill(runOf(0), any);
    }
  }

  void store() {
    touch(inputs_[0], operands_[1], Wide{operands_[1]} + operands_[3]);
    if (step_.isPointeeExact) {
      knowledge_.copy(step_.pointee, operands_[2]);
    } else {
      write(inputs_[2]);
    }
  }

  // ---- Lists

  Range touchLength(const Known& list) {
    const Range length = touch(list, 0, 1).range;
    return {std::max(length.low, 0), std::max(length.high, 0)};
  }

  Known touchList(const Known& list) { return touch(list, 0, kMaxStateSlots); }

  void giveElement(const Known& list, Range indexes, Wide stride) {
    const auto slotOf = [&](Wide first, Wide index) {
      return static_cast<Word>(
          std::clamp<Wide>(first + 1 + (index - 1) * stride, 0, code_.stateSlots()));
    };
    Known pointer = Known::within({slotOf(list.range.low, indexes.low),
                                   slotOf(list.range.high, std::max(indexes.low, indexes.high))});
    // Leaving the length out keeps it known, whatever is stored in the elements.
    pointer.pointee = list.pointee;
    if (list.range.isSingle() && pointer.pointee.end > static_cast<Slot>(list.range.low) + 1)
      pointer.pointee.begin = list.range.low + 1;
    give(pointer);
  }

  void findElement() {
    const Range length = touchLength(inputs_[1]);
    const Range index = inputs_[2].range;
    step_.mayFail = index.low < 1 || index.high > length.low;
    giveElement(inputs_[1], {std::max(index.low, 1), std::min(index.high, length.high)},
                operands_[3]);
  }

  void append() {
    const Range length = touchLength(inputs_[1]);
    const auto capacity = static_cast<Word>(operands_[2]);
    step_.mayFail = length.high >= capacity;
    const Range grown{std::min(length.low, capacity - 1) + 1,
                      std::min(length.high, capacity - 1) + 1};
    write(Known::within(grown));
    giveElement(inputs_[1], grown, operands_[3]);
  }

  void remove() {
    const Range length = touchLength(inputs_[0]);
    const Run lengthSlots = step_.pointee;
    const bool isOneList = step_.isPointeeExact;
    const Known any = either(touchList(inputs_[0]), Known::exactly(0));
    step_.mayFail = inputs_[1].range.low < 1 || inputs_[1].range.high > length.low;
    knowledge_.allow(step_.pointee, any);
    const Known shorter =
        Known::within({std::max(length.low - 1, 0), std::max(length.high - 1, 0)});
    if (isOneList) {
      knowledge_.fill(lengthSlots, shorter);
    } else {
      knowledge_.allow(lengthSlots, shorter);
    }
  }

  void sum() {
    const Known length = Known::within({0, touchLength(inputs_[1]).high});
    const Calculated total = analysis::calculate(Opcode::Multiply, length, touchList(inputs_[1]));
    step_.mayFail = total.mayFail;
    give(total.value);
  }

  const Bytecode& code_;
  const Instruction& instruction_;
  std::span<const std::uint32_t> operands_;
  Step& step_;
  Knowledge& knowledge_;
  std::array<Known, kMaxOperands> inputs_;
};

}  // namespace

void predict(const Bytecode& code, const Instruction& instruction, Step& step,
             Knowledge& knowledge) {
  if (!instruction.isNarration()) Prediction(code, instruction, step, knowledge).run();
}

}  // namespace ff::analysis
