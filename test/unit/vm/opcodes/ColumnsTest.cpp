// Runs each instruction by itself on random states, and works out from what happens what its row of
// Opcodes.def should say.

#include <gtest/gtest.h>

#include <bit>
#include <set>

#include "test/unit/harness/Assembler.h"
#include "vm/Faults.h"
#include "vm/Machine.h"
#include "vm/arena/Bout.h"

namespace ff::test {
namespace {

constexpr int kTrials = 120;

// The state: a heap for small pointers to lead into, and then room for each operand.
constexpr std::uint32_t kHeapSlots = 256;
constexpr std::uint32_t kOperandSlots = arena::kBoutWords;
constexpr std::uint32_t kSettingSlot = kHeapSlots + kMaxOperands * kOperandSlots;

// The places to which control can go, by address. The instruction itself is at `kInstruction`.
constexpr Address kSectionEntry = 0;
constexpr Address kTarget = 1;
constexpr Address kReturnAddress = 2;
constexpr Address kInstruction = 3;

/// Of a text that is longer than any that a game may make.
constexpr Word kLongText = 3;

enum class Successor : std::uint8_t { Next, Target, Callee, Caller, Section, Choice, GameOver };

std::set<Successor> successorsOf(ControlFlow flow) {
  using enum Successor;
  switch (flow) {
    case ControlFlow::Next: return {Next};
    case ControlFlow::Jump: return {Target};
    case ControlFlow::Branch:
    case ControlFlow::Skip: return {Next, Target};
    case ControlFlow::Call: return {Callee};
    case ControlFlow::Return: return {Caller};
    case ControlFlow::Goto: return {Section};
    case ControlFlow::Choose: return {Choice};
    case ControlFlow::End: break;
  }
  return {GameOver};
}

FailureMode failureModeOf(std::string_view message) {
  if (message == fault::kBadCode) return FailureMode::BadCode;
  const std::set limits = {fault::kTextTooLong, fault::kTooManyTexts, fault::kTooMuchInserted,
                           fault::kTooMuchTold, fault::kMenuTooLong};
  return limits.contains(message) ? FailureMode::AtLimit : FailureMode::InPlay;
}

Book bookForTrials() {
  Assembler book;
  book.slotCount = kSettingSlot + 1;
  book.section("gate", "", 10);
  book.section("yard", "", 20);
  book.text("rain");
  book.text("and wind");
  book.text(std::string(kMaxTextBytes + 1, 'x'));
  book.type({.kind = format::TypeKind::Text});
  book.emit(Opcode::Return);
  return book.load();
}

/// A game just before or just after one instruction.
struct Snapshot {
  State state;
  Narration narration;
};

/// What one opcode has been seen to do.
class OpcodeObserver {
 public:
  OpcodeObserver(const Book& book, Opcode opcode) : book_(book), opcode_(opcode) {
    for (int trial = 0; trial < kTrials; ++trial) observe(makeTrial(trial));
    // A store may also load, an offer takes the current line, and `Fail` has no successor at all.
    if (effects_.contains(SideEffect::Stores)) effects_.erase(SideEffect::Loads);
    if (effects_.contains(SideEffect::Offers)) effects_.erase(SideEffect::Narrates);
    if (effects_.empty()) effects_.insert(SideEffect::None);
    if (successors_.empty()) successors_.insert(Successor::GameOver);
  }

  const std::set<Successor>& successors() const { return successors_; }
  const std::set<SideEffect>& effects() const { return effects_; }
  FailureMode failure() const { return failure_; }
  StepCost cost() const { return cost_; }

 private:
  template <typename Value>
  Value anyOf(std::initializer_list<Value> values) {
    return std::data(values)[random_.below(values.size())];
  }

  bool oneIn(std::uint64_t count) { return random_.below(count) == 0; }

  Word anyWord() {
    return oneIn(3) ? anyOf<Word>({INT32_MIN, INT32_MAX}) : static_cast<Word>(random_.below(4));
  }

  /// Any of these slots can be the length of a list.
  void fillHeap(State& state) {
    for (Word& slot : std::span(state.slots).first(kHeapSlots))
      slot = anyOf<Word>({0, 1, 2, 3, 40, 40, 40, INT32_MAX});
  }

  std::uint32_t anyOperand(OperandKind kind, std::uint32_t firstSlot, std::uint32_t length) {
    switch (kind) {
      case OperandKind::In:
      case OperandKind::Out:
      case OperandKind::InRun:
      case OperandKind::OutRun:
      case OperandKind::Pointee: return firstSlot;
      case OperandKind::Length: return length;
      case OperandKind::Target: return kTarget;
      case OperandKind::Number: return anyOf({1, 1, 2});
      case OperandKind::Prose: return 0;
      case OperandKind::Section:
      case OperandKind::Type:
      case OperandKind::Rule:
      case OperandKind::Outcome:
      case OperandKind::Emphasis:
      case OperandKind::Layout: break;
    }
    return random_.below(2);
  }

  /// Writes the instruction, and returns a game that is about to run it.
  Snapshot makeTrial(int trial) {
    Snapshot game{Machine(book_, {.seed = random_.next(), .stepLimit = 1}).state()};
    State& state = game.state;
    fillHeap(state);
    const auto kinds = infoOf(opcode_).operands();
    const bool isTyped = !kinds.empty() && kinds.back() == OperandKind::Type;
    const std::uint32_t length = isTyped || oneIn(2) ? 1 : kOperandSlots;
    code_.assign(kInstruction, 0);
    code_.push_back(static_cast<std::uint32_t>(opcode_));
    outputs_.clear();
    for (std::uint32_t first = kHeapSlots; const OperandKind kind : kinds) {
      code_.push_back(anyOperand(kind, first, length));
      state.slots[first] = anyWord();
      const std::uint32_t slots = kind == OperandKind::OutRun ? length : 1;
      for (std::uint32_t slot = first; isOutput(kind) && slot < first + slots; ++slot)
        outputs_.insert(slot);
      if (kind == OperandKind::InRun && length == kOperandSlots) placeBout(&state.slots[first]);
      first += kOperandSlots;
    }
    code_.push_back(0);

    state.next = kInstruction;
    state.section = 1;
    if (oneIn(2)) state.calls.push_back(kReturnAddress);
    // So deep a stack is slow to copy.
    if (trial == 0) state.calls.resize(kMaxCallDepth, kReturnAddress);
    if (oneIn(2)) state.menu.push_back({.depth = 1});
    if (oneIn(2)) game.narration.line.append("words", Emphasis::None);
    if (oneIn(4)) game.narration.toldBytes = 2 * kMaxToldBytes;
    return game;
  }

  static void placeBout(Word* slots) {
    arena::Bout bout = arena::startBout(arena::Stage::Dojo, 9);
    arena::join(bout, arena::Character::Pest);
    std::ranges::copy(std::bit_cast<std::array<Word, arena::kBoutWords>>(bout), slots);
  }

  /// The step limit stops the game at the second instruction, which shows where control went.
  Snapshot run(Snapshot game) {
    const std::size_t depth = game.state.calls.size();
    interpret<Mode::Narrated>(book_, code_.data(), game.state, game.narration);
    const State& state = game.state;
    const std::int64_t steps = 1 - state.stepsLeft - (state.stalledAt ? 1 : 0);
    if (steps > std::max<std::int64_t>(1, std::ssize(outputs_))) cost_ = StepCost::Costly;
    if (state.signal == Signal::Failed && !state.stalledAt) {
      failure_ = std::max(failure_, failureModeOf(state.endMessage));
    } else {
      successors_.insert(successorIn(state, depth));
    }
    return game;
  }

  static Successor successorIn(const State& state, std::size_t earlierDepth) {
    if (state.signal == Signal::Finished) return Successor::GameOver;
    if (state.signal == Signal::Menu) return Successor::Choice;
    if (state.calls.size() > earlierDepth) return Successor::Callee;
    switch (state.stalledAt.value_or(state.next)) {
      case kSectionEntry: return Successor::Section;
      case kTarget: return Successor::Target;
      case kReturnAddress: return Successor::Caller;
      default: return Successor::Next;
    }
  }

  void observe(const Snapshot& before) {
    const auto note = [&](SideEffect effect, bool isSeen) {
      if (isSeen) effects_.insert(effect);
    };
    const Snapshot after = run(before);
    const State& state = after.state;
    for (std::uint32_t slot = 0; slot < state.slots.size(); ++slot)
      note(SideEffect::Stores,
           state.slots[slot] != before.state.slots[slot] && !outputs_.contains(slot));
    note(SideEffect::MakesText, state.texts.bytes() > 0);
    note(SideEffect::Rolls, state.dice != before.state.dice);
    note(SideEffect::Offers, state.menu.size() > before.state.menu.size());
    note(SideEffect::Asks, !isNarration(state.signal) && state.signal < Signal::Finished);
    note(SideEffect::Narrates, after.narration.line.text() != before.narration.line.text() ||
                                   after.narration.emphasis != before.narration.emphasis ||
                                   state.signal == Signal::Paragraph);

    // What it reads shows in whether a change to that makes a difference.
    const auto dependsOn = [&](auto change) {
      Snapshot changed = before;
      change(changed.state);
      const State other = run(std::move(changed)).state;
      return other.signal != state.signal || other.stalledAt != state.stalledAt ||
             !std::equal(state.slots.begin() + kHeapSlots, state.slots.end(),
                         other.slots.begin() + kHeapSlots);
    };
    note(SideEffect::Loads, dependsOn([&](State& other) { fillHeap(other); }));
    note(SideEffect::ReadsHere, dependsOn([](State& other) { other.section = 2; }));
    note(SideEffect::Settings, dependsOn([&](State& other) {
           const std::string_view text = state.texts[kLongText];
           other.opening.settings = {
               {kSettingSlot, std::string(text.substr(0, oneIn(8) ? text.size() : 40))}};
         }));
  }

  const Book& book_;
  Opcode opcode_;
  Generator random_{1};
  // Of the trial at hand.
  std::vector<std::uint32_t> code_;
  std::set<std::uint32_t> outputs_;

  std::set<Successor> successors_;
  std::set<SideEffect> effects_;
  FailureMode failure_ = FailureMode::Never;
  StepCost cost_ = StepCost::Cheap;
};

TEST(OpcodeTable, ColumnsSayWhatTheHandlersDo) {
  const Book book = bookForTrials();
  for (std::size_t number = 0; number < kOpcodes.size(); ++number) {
    const OpcodeInfo& row = kOpcodes.at(number);
    SCOPED_TRACE(row.name());
    const OpcodeObserver seen(book, static_cast<Opcode>(number));
    EXPECT_EQ(seen.successors(), successorsOf(row.flow()));
    EXPECT_EQ(seen.effects(), std::set{row.effect()});
    EXPECT_EQ(seen.failure(), row.failure());
    EXPECT_EQ(seen.cost(), row.cost());
  }
}

}  // namespace
}  // namespace ff::test
