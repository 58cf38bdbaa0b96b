#include "compiler/analysis/slice/RelationalArithmetic.h"

#include <algorithm>

namespace ff::analysis {
namespace {

using Wide = std::int64_t;
using Bound = Relations::Bound;
using Bounds = Relations::Bounds;

/// The last is that a slot is at most itself, unless it is a constant, which needs no relation.
Bounds allBoundsOf(Slot slot, const AbstractState& state) {
  Bounds bounds = state.relations().boundsOf(slot);
  if (!state[slot].range.isSingle()) bounds.push_back({state.relations().originalOf(slot)});
  return bounds;
}

/// Adds the bounds that a commutative operation's result gets from its operand `a`.
void addBoundsFrom(Slot a, Opcode opcode, Slot b, const AbstractState& state, Bounds& bounds) {
  const ValueRange other = state[b].range;
  for (const Bound& bound : allBoundsOf(a, state)) {
    const auto [limit, factor, offset] = bound;
    if (opcode == Opcode::Min) bounds.push_back(bound);
    if (opcode == Opcode::Max && other.high <= (factor * state[limit].range.low) + offset)
      bounds.push_back(bound);
    if (opcode == Opcode::Multiply && other.isSingle() && other.low > 0)
      bounds.push_back({limit, factor * other.low, offset * other.low});
    if (opcode != Opcode::Add) continue;
    if (other.isSingle()) bounds.push_back({limit, factor, offset + other.low});
    for (const Bound& term : allBoundsOf(b, state)) {
      if (term.limit == limit)
        bounds.push_back({limit, factor + term.factor, offset + term.offset});
    }
  }
}

Wide greatestQuotient(Slot a, Slot b, const AbstractState& state) {
  const Word least = state[b].range.low;
  Wide greatest = ValueRange().high;
  for (const auto& [limit, factor, offset] : allBoundsOf(a, state)) {
    if (least > 0 && limit == state.relations().originalOf(b))
      greatest = std::min(greatest, factor + (offset < 0 ? -1 : offset / least));
  }
  return greatest;
}

}  // namespace

void assumeOrder(Opcode jump, bool isTaken, Slot a, Slot b, AbstractState& state) {
  if (jump != Opcode::JumpIfLess && jump != Opcode::JumpIfLessEqual) return;
  if (state[a].range.isSingle() && state[b].range.isSingle()) return;
  const bool isStrict = (jump == Opcode::JumpIfLess) == isTaken;
  state.addBound(isTaken ? a : b, {.limit = isTaken ? b : a, .offset = isStrict ? -1 : 0});
}

Wide greatestDifference(Slot a, Slot b, const AbstractState& state) {
  Wide greatest = Wide{state[a].range.high} - state[b].range.low;
  for (const auto& [limit, factor, offset] : allBoundsOf(a, state)) {
    if (limit == state.relations().originalOf(b) && factor == 1)
      greatest = std::min(greatest, offset);
  }
  return greatest;
}

ValueRange narrowResult(ValueRange result, Opcode opcode, Slot a, Slot b,
                        const AbstractState& state) {
  const auto within = [&](Wide value) {
    return static_cast<Word>(std::clamp<Wide>(value, result.low, result.high));
  };
  if (opcode == Opcode::Divide) return {result.low, within(greatestQuotient(a, b, state))};
  if (opcode != Opcode::Subtract) return result;
  const Word high = within(greatestDifference(a, b, state));
  return {std::min(within(-greatestDifference(b, a, state)), high), high};
}

Bounds boundsOfResult(Opcode opcode, Slot a, Slot b, const AbstractState& state) {
  Bounds bounds;
  if (opcode == Opcode::Subtract && state[b].range.low >= 0) {
    bounds = allBoundsOf(a, state);
    for (Bound& bound : bounds) bound.offset -= state[b].range.low;
  }
  addBoundsFrom(a, opcode, b, state, bounds);
  addBoundsFrom(b, opcode, a, state, bounds);
  if (opcode == Opcode::Remainder && state[b].range.low > 0)
    bounds.push_back({.limit = state.relations().originalOf(b), .offset = -1});
  return bounds;
}

}  // namespace ff::analysis
