#pragma once

#include <limits>
#include <optional>

#include "compiler/analysis/reduce/Bytecode.h"

namespace ff::analysis {

/// From `low` to `high`, both included.
struct Range {
  Word low = std::numeric_limits<Word>::min();
  Word high = std::numeric_limits<Word>::max();

  bool isSingle() const { return low == high; }
  bool isEmpty() const { return low > high; }
  bool holds(Word value) const { return low <= value && value <= high; }
  bool operator==(const Range&) const = default;
};

Range hull(Range a, Range b);

/// What is certain of a slot's value, whatever the dice and the reader do.
struct Known {
  Range range;
  /// How far from 0 it is taken to get, for deciding whether arithmetic can overflow. A counter
  /// that moves by small steps has no bound, but is taken to stay within `kCounterReach`: otherwise
  /// each one that a book keeps only for show would multiply its states without end.
  std::int64_t reach = std::int64_t{1} << 31;
  /// For a pointer, the variable that it points into.
  Run pointee;
  /// It may be a text that the reader typed, or one made from such a text.
  bool isTyped = false;

  static constexpr std::int64_t kCounterReach = 100'000'000;
  static constexpr std::int64_t kSmallStep = 1'000;

  static Known within(Range range);
  static Known exactly(Word value) { return within({value, value}); }

  bool operator==(const Known&) const = default;
};

/// What is known of a value that may be either.
Known either(const Known& a, const Known& b);
/// Like `either`, but a bound that is moving jumps ahead, so that a loop's analysis soon ends.
Known widened(const Known& earlier, const Known& later);
Known narrowedTo(Known known, Range range);

struct Calculated {
  Known value;
  bool mayFail = false;
};

/// For the instructions from `Add` to `Max`.
Calculated calculate(Opcode opcode, const Known& a, const Known& b);

/// The ranges that two operands have where a comparison, or a jump on one, comes out as `truth`.
/// Nothing if it cannot.
std::optional<std::pair<Range, Range>> assuming(Opcode comparison, bool truth, Range a, Range b);

}  // namespace ff::analysis
