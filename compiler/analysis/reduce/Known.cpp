#include "compiler/analysis/reduce/Known.h"

#include <algorithm>

namespace ff::analysis {
namespace {

using Wide = std::int64_t;

constexpr Range kAll;

Wide reachOf(Range range) { return std::max(-Wide{range.low}, Wide{range.high}); }

Word clamped(Wide value) { return static_cast<Word>(std::clamp<Wide>(value, kAll.low, kAll.high)); }

/// `corners` are the results for the ends of the operands' ranges.
Calculated spanning(std::initializer_list<Wide> corners, Wide reach) {
  const auto [low, high] = std::minmax(corners);
  Known value = Known::within({clamped(low), clamped(high)});
  value.reach = std::min(value.reach, reach);
  return {value, reach > kAll.high && (low < kAll.low || high > kAll.high)};
}

Wide reachOfSum(const Known& a, const Known& b) {
  const auto [step, total] = std::minmax(a.reach, b.reach);
  return total == Known::kCounterReach && step <= Known::kSmallStep ? total : total + step;
}

Calculated divide(Opcode opcode, const Known& a, const Known& b) {
  const Wide low = a.range.low;
  const Wide high = a.range.high;
  const Wide size = reachOf(a.range);
  if (b.range.holds(0)) return {spanning({-size, size}, a.reach).value, true};
  if (opcode == Opcode::Divide) {
    return spanning(
        {low / b.range.low, low / b.range.high, high / b.range.low, high / b.range.high}, a.reach);
  }
  if (a.range.isSingle() && b.range.isSingle()) return spanning({low % b.range.low}, a.reach);
  const Wide most = reachOf(b.range) - 1;
  return spanning({std::clamp<Wide>(low, -most, 0), std::clamp<Wide>(high, 0, most)}, a.reach);
}

Range without(Range range, Range other) {
  if (!other.isSingle() || range.isSingle()) return range;
  return {range.low + Word{range.low == other.low}, range.high - Word{range.high == other.low}};
}

using Ranges = std::optional<std::pair<Range, Range>>;

Ranges assumingEqual(bool truth, Range a, Range b) {
  if (!truth) return a.isSingle() && a == b ? Ranges() : std::pair(without(a, b), without(b, a));
  const Range common{std::max(a.low, b.low), std::min(a.high, b.high)};
  return common.isEmpty() ? Ranges() : std::pair(common, common);
}

/// Where `a + gap <= b`.
Ranges assumingBelow(Range a, Range b, Wide gap) {
  if (a.low + gap > b.high) return std::nullopt;
  return std::pair(Range{a.low, clamped(std::min<Wide>(a.high, b.high - gap))},
                   Range{clamped(std::max<Wide>(b.low, a.low + gap)), b.high});
}

}  // namespace

Range hull(Range a, Range b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

Known Known::within(Range range) { return {range, reachOf(range)}; }

Known either(const Known& a, const Known& b) {
  Run pointee = a.pointee.size() > 0 ? a.pointee : b.pointee;
  if (b.pointee.size() > 0)
    pointee = {std::min(pointee.begin, b.pointee.begin), std::max(pointee.end, b.pointee.end)};
  return {hull(a.range, b.range), std::max(a.reach, b.reach), pointee, a.isTyped || b.isTyped};
}

Known widened(const Known& earlier, const Known& later) {
  Known known = either(earlier, later);
  Range& range = known.range;
  // Stopping at 1 and at 0 keeps "is alive", "is not negative" and flags known.
  if (range.low < earlier.range.low) range.low = range.low >= 0 ? std::min(range.low, 1) : kAll.low;
  if (range.high > earlier.range.high && range.high > 1) range.high = kAll.high;
  if (range.high > earlier.range.high && range.high < 0) range.high = 0;
  if (known.reach > earlier.reach)
    known.reach = known.reach <= Known::kCounterReach ? Known::kCounterReach : Known().reach;
  return narrowedTo(known, range);
}

Known narrowedTo(Known known, Range range) {
  known.range = range;
  known.reach = std::min(known.reach, reachOf(range));
  return known;
}

Calculated calculate(Opcode opcode, const Known& a, const Known& b) {
  const Wide low = a.range.low;
  const Wide high = a.range.high;
  const auto [otherLow, otherHigh] = b.range;
  switch (opcode) {
    case Opcode::Add: {
      Calculated sum = spanning({low + otherLow, high + otherHigh}, reachOfSum(a, b));
      sum.value.pointee = a.pointee;
      return sum;
    }
    case Opcode::Subtract: return spanning({low - otherHigh, high - otherLow}, reachOfSum(a, b));
    case Opcode::Multiply:
      return spanning({low * otherLow, low * otherHigh, high * otherLow, high * otherHigh},
                      a.reach * b.reach);
    case Opcode::Min:
      return spanning({std::min<Wide>(low, otherLow), std::min<Wide>(high, otherHigh)},
                      std::max(a.reach, b.reach));
    case Opcode::Max:
      return spanning({std::max<Wide>(low, otherLow), std::max<Wide>(high, otherHigh)},
                      std::max(a.reach, b.reach));
    default: return divide(opcode, a, b);
  }
}

Ranges assuming(Opcode comparison, bool truth, Range a, Range b) {
  using enum Opcode;
  if (comparison == Equal || comparison == JumpIfEqual) return assumingEqual(truth, a, b);
  if (comparison == NotEqual || comparison == JumpIfNotEqual) return assumingEqual(!truth, a, b);
  const Wide gap = comparison == Less || comparison == JumpIfLess ? 1 : 0;
  if (truth) return assumingBelow(a, b, gap);
  const Ranges swapped = assumingBelow(b, a, 1 - gap);
  return swapped ? Ranges(std::pair(swapped->second, swapped->first)) : std::nullopt;
}

}  // namespace ff::analysis
