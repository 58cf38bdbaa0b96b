#pragma once

#include <absl/container/inlined_vector.h>

#include "compiler/analysis/slice/AbstractValue.h"
#include "vm/Opening.h"
#include "vm/TextPool.h"

namespace ff::analysis {

using StepId = std::uint32_t;

inline constexpr StepId kNoStep = std::numeric_limits<StepId>::max();

/// A `for` loop whose turns have steps of their own; see Unrolling.h.
struct UnrolledLoop {
  /// Its first instruction, the test at the end of a turn, and the jump back.
  Address top = 0;
  Address test = 0;
  Address last = 0;
  /// The slot that counts its turns. Only the end of a turn changes it.
  Slot cursor = 0;

  bool holds(Address address) const { return top <= address && address <= last; }
};

using TurnId = std::uint32_t;

inline constexpr TurnId kNoTurn = std::numeric_limits<TurnId>::max();

/// One turn of an unrolled loop, or all its turns from one on.
struct LoopTurn {
  /// The turn that the whole loop is in.
  TurnId outer = kNoTurn;
  UnrolledLoop loop;
  ValueRange cursorValues;
};

/// Whether a game is in all these turns, given that it is inside their loops.
bool isInTurns(std::span<const LoopTurn> turns, std::span<const Word> slots);

/// A node of a flow graph: an instruction under one chain of calls, with what is known there.
struct FlowStep {
  Address address = 0;
  /// The `Call` that it runs under.
  StepId caller = kNoStep;
  /// The innermost, which may be of a caller's loop. Only this tells a loop's copies apart.
  TurnId turn = kNoTurn;
  /// Only the feasible ones. If a conditional jump or a skip has two, the second is its target.
  absl::InlinedVector<StepId, 2> successors;
  /// Where an `Offer` leads, or where a `Choose` goes on with an action.
  StepId body = kNoStep;

  /// The ranges of its input operands, by position.
  std::array<ValueRange, kMaxOperands> ranges;
  /// What it may read or write through a pointer.
  SlotRange pointee;
  /// Unless 0, a `Load` or a `Store` reaches only the runs that begin so far apart in its pointee.
  Slot stride = 0;
  /// The most by which it moves a counter away from 0, or lengthens a text that grows like one.
  Word drift = 0;
  /// Unless 0, it is taken not to fail because its result's magnitude or length is within this.
  Word assumedBound = 0;
  /// The pointer has only one value.
  bool isPointeeExact = false;
  /// It makes a pointer from an index, which is its third operand.
  bool takesIndex = false;
  bool mayFail = false;
  /// It looks into a text that the reader may have typed.
  bool inspectsTypedText = false;
  /// It makes a text, or reads one that the game may have made.
  bool handlesMadeText = false;
  bool hasPendingOffers = false;

  /// With a stride: visits each slot that a run of this length can reach, and its place in the run.
  void forEachReached(Slot length, auto visit) const {
    for (Slot first = pointee.begin; first + length <= pointee.end; first += stride) {
      for (Slot place = 0; place < length; ++place) visit(first + place, place);
    }
  }
};

/// The control-flow graph of a section or of the set-up, with every call inlined and every
/// infeasible branch left out.
struct FlowGraph {
  /// The first is the entry. There are none if the section is unreachable.
  std::vector<FlowStep> steps;
  /// The sections that it may jump to.
  std::vector<Word> exits;
  std::vector<LoopTurn> turns;

  /// The addresses of the calls that a step runs under, from the outermost in.
  std::vector<Address> callsAbove(StepId id) const;
  std::vector<LoopTurn> turnsAround(StepId id) const;
};

/// What the analysis assumes beyond the code: how a game starts, and where a computed jump can go.
struct Assumptions {
  struct InitialValue {
    Slot slot = 0;
    Word value = 0;
    Word textBytes = 0;
  };

  /// These two are an `Opening`, with its texts interned as handles.
  Word firstSection = 0;
  std::vector<InitialValue> settings;
  /// The sections that a value of type `section` can hold, in ascending order.
  std::vector<Word> storedSections;
  /// Whether variables may be forgotten later, for which each kernel needs its `facts`.
  bool isRelaxable = false;
  /// Whether a counter that moves by small steps is taken not to overflow; see Drift.h.
  bool trustsCounters = true;
  /// The instructions that are not trusted even so, in order.
  std::vector<Address> distrusted;
};

/// An opening's settings, with their texts put in the pool.
std::vector<Assumptions::InitialValue> initialValuesOf(const Opening& opening, TextPool& texts);

/// The sections to which a `Goto` or a `GotoValue` in the flow of `section` may lead.
std::vector<Word> destinationsOf(const Instruction& jump, const FlowStep& step, Word section,
                                 const Assumptions& assumptions);

/// What a `CurrentSection` or a `CurrentNumber` gives in the flow of `section`.
Word currentSectionValue(const Bytecode& code, const Instruction& instruction, Word section);

}  // namespace ff::analysis
