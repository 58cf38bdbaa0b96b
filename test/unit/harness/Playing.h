#pragma once

#include <gtest/gtest.h>

#include "test/unit/harness/Assembler.h"
#include "vm/Interpreter.h"
#include "vm/Machine.h"

namespace ff::test {

using Words = std::vector<Word>;
using Strings = std::vector<std::string>;

/// Runs to the next question or the end, and gives a line for each thing that was narrated:
/// "== gate", "2d6: 3 4 = 7", "pick 2 of 5", "prose: Rain falls."
Strings advance(Machine& game, Mode mode = Mode::Narrated);

/// A test that writes `book` and then plays it, once in each of the interpreter's modes.
class InBothModes : public testing::TestWithParam<Mode> {
 protected:
  /// The slot in which most tests leave their result.
  static constexpr Assembler::Operand kResult = 1;

  static bool narrates() { return GetParam() == Mode::Narrated; }
  /// What the narrated mode should give, and nothing in the text-free one.
  static Strings ifNarrated(const Strings& lines) { return narrates() ? lines : Strings(); }

  /// Starts a game of `book`, with an ending after its last instruction.
  Signal play();
  Signal resume();
  /// Plays, and gives the run-time error.
  std::string error();
  /// Plays to the end, and gives the slots from `kResult` on.
  Words results(std::size_t count);
  Word result() { return results(1).front(); }

  Machine& game() { return game_.value(); }
  Words slots(std::size_t first, std::size_t count);
  Word slot(std::size_t index) { return slots(index, 1).front(); }

  // NOLINTBEGIN(readability-identifier-naming): to a test, these are local variables.
  Assembler book;
  GameOptions options;
  Strings transcript;
  // NOLINTEND(readability-identifier-naming)

 private:
  std::optional<Book> loaded_;
  std::optional<Machine> game_;
};

/// Has a test named after each row of Opcodes.def.
class Opcodes : public InBothModes {};
/// What stops a game that would run or grow without end.
class GameLimits : public InBothModes {};

}  // namespace ff::test
