#pragma once

#include <algorithm>

#include "vm/Opcode.h"

// The instructions of translated code. They are laid out as the book's are, but for the first word.
namespace ff::playtest {

/// The book's opcodes, under the same numbers, and then the shortcuts.
enum class Operation : std::uint8_t {
#define FF_OPCODE(Name, ...) Name,
#include "vm/Opcodes.def"
#define FF_SHORTCUT(Name, ...) Name,
#include "compiler/analysis/playtest/simulator/Shortcuts.def"
};

inline constexpr std::array kOperations = [] {
  using enum OperandKind;
  return std::array{
#define FF_OPCODE(Name, ...) OpcodeInfo(#Name, {__VA_ARGS__}),
#include "vm/Opcodes.def"
#define FF_SHORTCUT(Name, ...) OpcodeInfo(#Name, {__VA_ARGS__}),
#include "compiler/analysis/playtest/simulator/Shortcuts.def"
  };
}();

constexpr const OpcodeInfo& infoOf(Operation operation) {
  return kOperations[static_cast<std::size_t>(operation)];
}

/// Steps are counted only where a game can leave the straight line, or its reader sees it move.
constexpr bool countsSteps(Operation operation) {
  using enum Operation;
  return (operation >= Jump && operation <= GotoValue) || operation == Finish ||
         (operation >= SkipIfNoChoice && operation <= AskNumber) || operation == Enter ||
         operation == Menu;
}

/// Going from one handler to the next costs more than most of them do, so the commonest operations
/// also have a handler for each pair: one of `kFirsts`, and then one of `kSeconds`.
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
struct Head {
  /// Stands for any more than that.
  static constexpr std::uint16_t kManySteps = 0xffff;

  std::uint16_t routine = 0;
  /// If its operation counts them: at least as many as the book's code takes since the last count.
  std::uint16_t steps = 0;
};

}  // namespace ff::playtest
