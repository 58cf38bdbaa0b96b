#pragma once

#include <absl/container/inlined_vector.h>

#include "compiler/analysis/reduce/Known.h"

namespace ff::analysis {

using StepId = std::uint32_t;

inline constexpr StepId kNoStep = std::numeric_limits<StepId>::max();

/// An instruction as one chain of calls reaches it, with what is known there.
struct Step {
  Address address = 0;
  /// The `Call` that it runs under.
  StepId caller = kNoStep;
  /// Only those that can be taken. Where a jump or a skip has two, it goes to the second.
  absl::InlinedVector<StepId, 2> successors;
  /// Where an `Offer` leads, or where a `Choose` goes on with an action.
  StepId body = kNoStep;

  /// Of its `In` operands, by position.
  std::array<Range, kMaxOperands> ranges;
  /// What it may read or write through a pointer.
  Run pointee;
  /// The pointer has only one value.
  bool isPointeeExact = false;
  bool mayFail = false;
  /// It looks into a text that the reader may have typed.
  bool isDoubtful = false;
  bool hasPendingOffers = false;
};

/// A section, or the set-up, with every call unfolded and every impossible branch left out.
struct Flow {
  /// The first is the entry. There are none if nothing leads here.
  std::vector<Step> steps;
  /// The sections that it may jump to.
  std::vector<Word> exits;

  /// The addresses of the calls that a step runs under, from the outermost in.
  std::vector<Address> callsAbove(StepId id) const;
};

/// How a game starts and jumps, beyond what its code says.
struct Premises {
  struct Setting {
    Slot slot = 0;
    Word value = 0;
  };

  /// An Opening, with its texts made into handles.
  Word firstSection = 0;
  std::vector<Setting> settings;
  /// All that a value of type `section` can be, in order.
  std::vector<Word> storedSections;
};

/// The sections to which a `Goto` or a `GotoValue` in the flow of `section` may lead.
std::vector<Word> destinationsOf(const Instruction& jump, const Step& step, Word section,
                                 const Premises& premises);

/// What a `CurrentSection` or a `CurrentNumber` gives in the flow of `section`.
Word whereabouts(const Bytecode& code, const Instruction& instruction, Word section);

}  // namespace ff::analysis
