#pragma once

#include <algorithm>

#include "vm/Opcode.h"

// The instructions of translated code. They are laid out like the book's, except for the first
// word.
namespace ff::playtest {

/// The book's opcodes, under the same numbers, and then the superinstructions.
enum class Operation : std::uint8_t {
#define FF_OPCODE(Name, ...) Name,
#include "vm/Opcodes.def"
#define FF_SUPERINSTRUCTION(Name, ...) Name,
#include "compiler/analysis/playtest/simulator/Superinstructions.def"
};

inline constexpr std::array kOperations = [] {
  using enum OperandKind;
  return std::array{
#define FF_OPCODE FF_OPCODE_INFO
#include "vm/Opcodes.def"
#define FF_SUPERINSTRUCTION FF_OPCODE_INFO
#include "compiler/analysis/playtest/simulator/Superinstructions.def"
  };
}();

constexpr const OpcodeInfo& infoOf(Operation operation) {
  return kOperations[static_cast<std::size_t>(operation)];
}

/// Steps are counted only at jumps, calls, returns, questions, endings and the start of a section.
constexpr bool countsSteps(Operation operation) {
  const OpcodeInfo& info = infoOf(operation);
  return info.flow() != ControlFlow::Next || info.effect() == SideEffect::Asks;
}

/// Dispatch costs more than most handlers do, so the commonest operations are also fused in pairs:
/// one of `kFirsts`, and then one of `kSeconds`.
inline constexpr std::array kFirsts = [] {
  using enum Operation;
  return std::array{Move,    LoadOne, Add,         Subtract,       Max,        LessEqual,
                    RollTwo, Enter,   JumpIfEqual, JumpIfNotEqual, JumpIfLess, JumpIfLessEqual};
}();
inline constexpr std::array kSeconds = [] {
  using enum Operation;
  return std::array{Move,       LoadOne,         Add,  Subtract,    Max,
                    LessEqual,  RollTwo,         Jump, JumpIfEqual, JumpIfNotEqual,
                    JumpIfLess, JumpIfLessEqual, Call, Return,      Menu};
}();

/// The pairs are numbered after the single operations.
inline constexpr std::size_t kRoutines = kOperations.size() + kFirsts.size() * kSeconds.size();

/// The number of the routine that performs `first`, and `second` too if it can.
constexpr std::size_t routineFor(Operation first, Operation second) {
  const std::size_t row = std::ranges::find(kFirsts, first) - kFirsts.begin();
  const std::size_t column = std::ranges::find(kSeconds, second) - kSeconds.begin();
  if (row == kFirsts.size() || column == kSeconds.size()) return static_cast<std::size_t>(first);
  return kOperations.size() + row * kSeconds.size() + column;
}

constexpr std::pair<Operation, Operation> pairOf(std::size_t routine) {
  const std::size_t pair = routine - kOperations.size();
  return {kFirsts[pair / kSeconds.size()], kSeconds[pair % kSeconds.size()]};
}

/// An instruction's first word.
struct InstructionHeader {
  /// Means this many steps or more.
  static constexpr std::uint16_t kManySteps = 0xffff;

  std::uint16_t routine = 0;
  /// If the operation counts steps: an upper bound on those of the book's code since the last
  /// count.
  std::uint16_t steps = 0;
};

}  // namespace ff::playtest
