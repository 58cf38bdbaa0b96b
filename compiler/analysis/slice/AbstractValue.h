#pragma once

#include <limits>
#include <optional>

#include "compiler/analysis/slice/Bytecode.h"

namespace ff::analysis {

/// From `low` to `high`, both included.
struct ValueRange {
  Word low = std::numeric_limits<Word>::min();
  Word high = std::numeric_limits<Word>::max();

  bool isSingle() const { return low == high; }
  bool isEmpty() const { return low > high; }
  bool holds(Word value) const { return low <= value && value <= high; }
  auto operator<=>(const ValueRange&) const = default;
};

/// The hull of this and another range is that range.
inline constexpr ValueRange kNoValues{ValueRange().high, ValueRange().low};

ValueRange hull(ValueRange a, ValueRange b);

/// What is certain of a slot's value, whatever the dice and the reader do.
struct AbstractValue {
  ValueRange range;
  /// A bound on its absolute value, for deciding whether arithmetic can overflow. From
  /// `kCounterMagnitude` up, it leaves out the small steps that Drift.h accounts for.
  std::int64_t magnitude = std::int64_t{1} << 31;
  /// For a pointer, the variable that it points into.
  SlotRange pointee;
  /// It may be a text that the reader typed, or one made from such a text.
  bool isTypedText = false;
  /// It may be a text that the game has made.
  bool isMadeText = false;
  /// If it is a text, a bound on its length. From `kCounterBytes` up, it is like `magnitude`.
  Word textBytes = 0;
  /// For a pointer into a list, all its values are a multiple of this above the lowest.
  Word stride = 1;

  static constexpr std::int64_t kCounterMagnitude = 100'000'000;
  static constexpr std::int64_t kSmallStep = 1'000;
  static constexpr Word kCounterBytes = 16'384;
  static constexpr Word kTooManyBytes = kMaxTextBytes + 1;

  static AbstractValue within(ValueRange range);
  static AbstractValue exactly(Word value) { return within({value, value}); }

  bool operator==(const AbstractValue&) const = default;
};

/// The least upper bound: what is known of a value that may be `a` or `b`.
AbstractValue join(const AbstractValue& a, const AbstractValue& b);
/// Like `join`, but a bound that is moving jumps ahead, so that a loop soon reaches a fixed point.
AbstractValue widened(const AbstractValue& earlier, const AbstractValue& later);
AbstractValue narrowedTo(AbstractValue value, ValueRange range);

struct AbstractResult {
  AbstractValue value;
  bool mayFail = false;
  /// These two are as in a `FlowStep`.
  Word drift = 0;
  Word assumedBound = 0;
};

/// Interval arithmetic. An opcode that it does not know can give any value, and may fail.
AbstractResult calculate(Opcode opcode, const AbstractValue& a, const AbstractValue& b);

/// A text that is made of these many bytes.
AbstractResult madeText(std::int64_t bytes);
AbstractResult joinTexts(const AbstractValue& a, const AbstractValue& b);

/// The operands' ranges, narrowed to where a comparison or a conditional jump comes out as `truth`.
/// Nothing if it cannot.
std::optional<std::pair<ValueRange, ValueRange>> assuming(Opcode comparison, bool truth,
                                                          ValueRange a, ValueRange b);

}  // namespace ff::analysis
