#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

namespace ff {

enum class Opcode : std::uint8_t {
#define FF_OPCODE(Name, ...) Name,
#include "vm/Opcodes.def"
};

/// A *run* is a range of slots, as long as its instruction's `Length` or `Type` operand says.
enum class OperandKind : std::uint8_t {
  In,       ///< A slot or a constant that is read.
  Out,      ///< A slot that is written.
  InRun,    ///< A run that is read.
  OutRun,   ///< A run that is written.
  Pointee,  ///< A run that a pointer may later read or write.
  Length,
  Number,
  Target,   ///< The address of an instruction.
  Section,  ///< An index into the book's sections.
  Type,     ///< An index into the book's types.
  Prose,    ///< The start of `Length` bytes of the book's strings.
  Rule,     ///< A DiceRule.
  Outcome,
  Emphasis,
  Layout,
};

constexpr bool isInput(OperandKind kind) {
  return kind == OperandKind::In || kind == OperandKind::InRun;
}

constexpr bool isOutput(OperandKind kind) {
  return kind == OperandKind::Out || kind == OperandKind::OutRun;
}

/// Which instruction runs next, if this one does not fail.
enum class ControlFlow : std::uint8_t {
  Next,
  Jump,    ///< Its target.
  Branch,  ///< Its target or the next, by a comparison of its first two operands.
  Skip,    ///< Its target or the next, by whether a choice is on offer.
  Call,    ///< Its target, and the next once that returns.
  Return,
  Goto,    ///< The first of a section. All calls and menus are abandoned.
  Choose,  ///< That of the menu entry which the reader picks.
  End,     ///< None: the game is over.
};

/// What an instruction reads or changes, beyond the slots that its operands name.
enum class SideEffect : std::uint8_t {
  None,
  Loads,      ///< It reads through a pointer.
  Stores,     ///< It writes through a pointer, and may read through it.
  ReadsHere,  ///< It reads which section the game is in.
  Settings,   ///< It writes the slots that the host's Opening names.
  MakesText,  ///< It may add to the pool of texts.
  Rolls,
  Narrates,  ///< It changes only what the reader is shown, so the text-free mode skips it.
  Offers,    ///< It adds an entry to the menu.
  Asks,      ///< The game waits for the reader's answer.
};

/// The most ordinary case in which an instruction raises a run-time error. It may also do so in the
/// cases that are listed before that one.
enum class FailureMode : std::uint8_t {
  Never,
  BadCode,  ///< In code that the compiler did not make.
  AtLimit,  ///< When a text or a menu outgrows its bound in Limits.h.
  InPlay,   ///< For some values that a book can give it.
};

/// What an instruction is charged against the step limit.
enum class StepCost : std::uint8_t {
  Cheap,   ///< One step, or at most one for each slot of its output.
  Costly,  ///< It can be more.
};

inline constexpr std::size_t kMaxOperands = 5;

/// A row of Opcodes.def.
class OpcodeInfo {
 public:
  constexpr OpcodeInfo(std::string_view name, ControlFlow flow, SideEffect effect,
                       FailureMode failure, StepCost cost,
                       std::initializer_list<OperandKind> operands)
      : name_(name), flow_(flow), effect_(effect), failure_(failure), cost_(cost) {
    for (const OperandKind kind : operands) operands_.at(count_++) = kind;
  }

  constexpr std::string_view name() const { return name_; }
  constexpr ControlFlow flow() const { return flow_; }
  constexpr SideEffect effect() const { return effect_; }
  constexpr FailureMode failure() const { return failure_; }
  constexpr StepCost cost() const { return cost_; }
  constexpr std::span<const OperandKind> operands() const { return {operands_.data(), count_}; }
  /// In words, the opcode included.
  constexpr std::size_t size() const { return std::size_t{1} + count_; }

 private:
  std::string_view name_;
  ControlFlow flow_;
  SideEffect effect_;
  FailureMode failure_;
  StepCost cost_;
  std::array<OperandKind, kMaxOperands> operands_{};
  std::uint8_t count_ = 0;
};

/// An element of a table of `OpcodeInfo`. It needs `using enum OperandKind`.
#define FF_OPCODE_INFO(Name, flow, effect, failure, cost, ...)                                   \
  OpcodeInfo(#Name, ControlFlow::flow, SideEffect::effect, FailureMode::failure, StepCost::cost, \
             {__VA_ARGS__}),

inline constexpr std::array kOpcodes = [] {
  using enum OperandKind;
  return std::array{
#define FF_OPCODE FF_OPCODE_INFO
#include "vm/Opcodes.def"
  };
}();

constexpr const OpcodeInfo& infoOf(Opcode opcode) {
  return kOpcodes[static_cast<std::size_t>(opcode)];
}

constexpr bool has(Opcode opcode, ControlFlow flow) { return infoOf(opcode).flow() == flow; }
constexpr bool has(Opcode opcode, SideEffect effect) { return infoOf(opcode).effect() == effect; }

/// Whether the instruction after this one can never run next.
constexpr bool neverFallsThrough(Opcode opcode) {
  switch (infoOf(opcode).flow()) {
    case ControlFlow::Jump:
    case ControlFlow::Return:
    case ControlFlow::Goto:
    case ControlFlow::End: return true;
    case ControlFlow::Next:
    case ControlFlow::Branch:
    case ControlFlow::Skip:
    case ControlFlow::Call:
    case ControlFlow::Choose: break;
  }
  return false;
}

/// Whether these are all the opcodes that have a flow or an effect. Code that tells them apart by
/// name asserts this, so that it does not compile until it has been taught a new one.
consteval bool isEvery(auto flowOrEffect, std::initializer_list<Opcode> opcodes) {
  std::size_t count = 0;
  for (std::size_t number = 0; number < kOpcodes.size(); ++number)
    count += has(static_cast<Opcode>(number), flowOrEffect) ? 1 : 0;
  for (const Opcode opcode : opcodes) {
    if (!has(opcode, flowOrEffect)) return false;
  }
  return count == opcodes.size();
}

static_assert(isEvery(ControlFlow::Jump, {Opcode::Jump}) &&
                  isEvery(ControlFlow::Skip, {Opcode::SkipIfNoChoice}) &&
                  isEvery(ControlFlow::Call, {Opcode::Call}) &&
                  isEvery(ControlFlow::Return, {Opcode::Return}) &&
                  isEvery(ControlFlow::Choose, {Opcode::Choose}) &&
                  isEvery(SideEffect::Settings, {Opcode::ApplySettings}),
              "code everywhere knows these by name: search for the one that the new one resembles");

}  // namespace ff
