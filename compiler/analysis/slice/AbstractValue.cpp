#include "compiler/analysis/slice/AbstractValue.h"

#include <algorithm>
#include <numeric>

namespace ff::analysis {
namespace {

using Wide = std::int64_t;

constexpr ValueRange kAll;

Wide magnitudeOf(ValueRange range) { return std::max(-Wide{range.low}, Wide{range.high}); }

Word clamped(Wide value) { return static_cast<Word>(std::clamp<Wide>(value, kAll.low, kAll.high)); }

/// `corners` are the results for the ends of the operands' ranges.
AbstractResult spanning(std::initializer_list<Wide> corners, Wide magnitude) {
  const auto [low, high] = std::minmax(corners);
  AbstractValue value = AbstractValue::within({clamped(low), clamped(high)});
  value.magnitude = std::min(value.magnitude, magnitude);
  if (low >= kAll.low && high <= kAll.high) return {value};
  if (magnitude > kAll.high) return {.value = value, .mayFail = true};
  const bool isAssumed = magnitude >= AbstractValue::kCounterMagnitude;
  return {.value = value, .assumedBound = isAssumed ? static_cast<Word>(magnitude) : 0};
}

/// `low` and `high` are the ends of what is added to `a`, and `magnitude` is its magnitude.
AbstractResult add(const AbstractValue& a, Wide low, Wide high, Wide magnitude) {
  const auto [step, total] = std::minmax(a.magnitude, magnitude);
  const bool isCounting =
      total == AbstractValue::kCounterMagnitude && step <= AbstractValue::kSmallStep;
  AbstractResult sum =
      spanning({a.range.low + low, a.range.high + high}, isCounting ? total : total + step);
  const bool canGrow = (a.range.high > 0 && high > 0) || (a.range.low < 0 && low < 0);
  if (isCounting && canGrow && magnitudeOf(sum.value.range) > total)
    sum.drift = static_cast<Word>(step);
  return sum;
}

Word widenedLength(Word bytes) {
  for (const Word stop : {Word{AbstractValue::kSmallStep}, AbstractValue::kCounterBytes}) {
    if (bytes <= stop) return stop;
  }
  return AbstractValue::kTooManyBytes;
}

AbstractResult divide(Opcode opcode, const AbstractValue& a, const AbstractValue& b) {
  const Wide low = a.range.low;
  const Wide high = a.range.high;
  const Wide size = magnitudeOf(a.range);
  if (b.range.holds(0)) return {spanning({-size, size}, a.magnitude).value, true};
  if (opcode == Opcode::Divide) {
    return spanning(
        {low / b.range.low, low / b.range.high, high / b.range.low, high / b.range.high},
        a.magnitude);
  }
  if (a.range.isSingle() && b.range.isSingle()) return spanning({low % b.range.low}, a.magnitude);
  const Wide most = magnitudeOf(b.range) - 1;
  return spanning({std::clamp<Wide>(low, -most, 0), std::clamp<Wide>(high, 0, most)}, a.magnitude);
}

ValueRange without(ValueRange range, ValueRange other) {
  if (!other.isSingle() || range.isSingle()) return range;
  return {range.low + Word{range.low == other.low}, range.high - Word{range.high == other.low}};
}

/// 0 for a single value, which fits every stride.
Wide strideOf(const AbstractValue& value) { return value.range.isSingle() ? 0 : value.stride; }

Word strideOfJoin(const AbstractValue& a, const AbstractValue& b) {
  if (a.pointee.size() == 0 || b.pointee.size() == 0) return 1;
  const Wide stride = std::gcd(std::gcd(strideOf(a), strideOf(b)), Wide{a.range.low} - b.range.low);
  return stride == 0 || stride > kAll.high ? 1 : static_cast<Word>(stride);
}

using Ranges = std::optional<std::pair<ValueRange, ValueRange>>;

Ranges assumingEqual(bool truth, ValueRange a, ValueRange b) {
  if (!truth) return a.isSingle() && a == b ? Ranges() : std::pair(without(a, b), without(b, a));
  const ValueRange common{std::max(a.low, b.low), std::min(a.high, b.high)};
  return common.isEmpty() ? Ranges() : std::pair(common, common);
}

/// Where `a + gap <= b`.
Ranges assumingBelow(ValueRange a, ValueRange b, Wide gap) {
  if (a.low + gap > b.high) return std::nullopt;
  return std::pair(ValueRange{a.low, clamped(std::min<Wide>(a.high, b.high - gap))},
                   ValueRange{clamped(std::max<Wide>(b.low, a.low + gap)), b.high});
}

/// Where `a + gap <= b` has this truth.
Ranges assumingOrdered(bool truth, ValueRange a, ValueRange b, Wide gap) {
  if (truth) return assumingBelow(a, b, gap);
  const Ranges swapped = assumingBelow(b, a, 1 - gap);
  return swapped ? Ranges(std::pair(swapped->second, swapped->first)) : std::nullopt;
}

}  // namespace

ValueRange hull(ValueRange a, ValueRange b) {
  return {std::min(a.low, b.low), std::max(a.high, b.high)};
}

AbstractValue AbstractValue::within(ValueRange range) { return {range, magnitudeOf(range)}; }

AbstractValue join(const AbstractValue& a, const AbstractValue& b) {
  SlotRange pointee = a.pointee.size() > 0 ? a.pointee : b.pointee;
  if (b.pointee.size() > 0)
    pointee = {std::min(pointee.begin, b.pointee.begin), std::max(pointee.end, b.pointee.end)};
  return {hull(a.range, b.range),
          std::max(a.magnitude, b.magnitude),
          pointee,
          a.isTypedText || b.isTypedText,
          a.isMadeText || b.isMadeText,
          std::max(a.textBytes, b.textBytes),
          strideOfJoin(a, b)};
}

AbstractValue widened(const AbstractValue& earlier, const AbstractValue& later) {
  AbstractValue value = join(earlier, later);
  ValueRange& range = value.range;
  if (range.low < earlier.range.low) value.stride = 1;
  // Stopping at 1 and at 0 keeps "is alive", "is not negative" and flags known.
  if (range.low < earlier.range.low) range.low = range.low >= 0 ? std::min(range.low, 1) : kAll.low;
  if (range.high > earlier.range.high && range.high > 1) range.high = kAll.high;
  if (range.high > earlier.range.high && range.high < 0) range.high = 0;
  if (value.magnitude > earlier.magnitude)
    value.magnitude = value.magnitude <= AbstractValue::kCounterMagnitude
                          ? AbstractValue::kCounterMagnitude
                          : AbstractValue().magnitude;
  if (value.textBytes > earlier.textBytes) value.textBytes = widenedLength(value.textBytes);
  return narrowedTo(value, range);
}

AbstractValue narrowedTo(AbstractValue value, ValueRange range) {
  if (range.low != value.range.low) value.stride = 1;
  value.range = range;
  value.magnitude = std::min(value.magnitude, magnitudeOf(range));
  return value;
}

AbstractResult calculate(Opcode opcode, const AbstractValue& a, const AbstractValue& b) {
  const Wide low = a.range.low;
  const Wide high = a.range.high;
  const auto [otherLow, otherHigh] = b.range;
  switch (opcode) {
    case Opcode::Add: {
      AbstractResult sum = add(a, otherLow, otherHigh, b.magnitude);
      sum.value.pointee = a.pointee;
      if (b.range.isSingle() && sum.value.range.low == low + otherLow) sum.value.stride = a.stride;
      return sum;
    }
    case Opcode::Subtract: return add(a, -Wide{otherHigh}, -Wide{otherLow}, b.magnitude);
    case Opcode::Multiply:
      return spanning({low * otherLow, low * otherHigh, high * otherLow, high * otherHigh},
                      a.magnitude * b.magnitude);
    case Opcode::Min:
      return spanning({std::min<Wide>(low, otherLow), std::min<Wide>(high, otherHigh)},
                      std::max(a.magnitude, b.magnitude));
    case Opcode::Max:
      return spanning({std::max<Wide>(low, otherLow), std::max<Wide>(high, otherHigh)},
                      std::max(a.magnitude, b.magnitude));
    case Opcode::Divide:
    case Opcode::Remainder: return divide(opcode, a, b);
    default: return {.value = {}, .mayFail = true};
  }
}

AbstractResult madeText(std::int64_t bytes) {
  const auto length = static_cast<Word>(std::min<Wide>(bytes, AbstractValue::kTooManyBytes));
  const bool mayFail = length == AbstractValue::kTooManyBytes;
  return {.value = {.isMadeText = true, .textBytes = length},
          .mayFail = mayFail,
          .assumedBound = mayFail ? 0 : length};
}

AbstractResult joinTexts(const AbstractValue& a, const AbstractValue& b) {
  const auto [step, total] = std::minmax(a.textBytes, b.textBytes);
  const bool isCounting = total == AbstractValue::kCounterBytes && step < total;
  AbstractResult text = madeText(isCounting ? total : total + step);
  if (isCounting) text.drift = step;
  return text;
}

Ranges assuming(Opcode comparison, bool truth, ValueRange a, ValueRange b) {
  using enum Opcode;
  switch (comparison) {
    case Equal:
    case JumpIfEqual: return assumingEqual(truth, a, b);
    case NotEqual:
    case JumpIfNotEqual: return assumingEqual(!truth, a, b);
    case Less:
    case JumpIfLess: return assumingOrdered(truth, a, b, 1);
    case LessEqual:
    case JumpIfLessEqual: return assumingOrdered(truth, a, b, 0);
    default: return std::pair(a, b);
  }
}

}  // namespace ff::analysis
