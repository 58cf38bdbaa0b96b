#pragma once

#include "compiler/analysis/reduce/Flow.h"
#include "compiler/analysis/reduce/Kernel.h"
#include "compiler/analysis/reduce/Probes.h"

namespace ff::analysis {

using PassageId = std::uint32_t;
using KernelId = std::uint32_t;

inline constexpr PassageId kSetup = 0;
/// Stands for the passage of whichever section a jump works out.
inline constexpr PassageId kComputed = std::numeric_limits<PassageId>::max();

/// A stretch of one section that a kernel plays. Sections are cut before and after each call that
/// takes turns in a loop, such as a fight.
struct Passage {
  Word section = 0;
  KernelId kernel = 0;
  /// What later passages need and this one does not touch. States that differ only here share all
  /// of the kernel's work.
  Fields rest;
  /// By site: its step in the section's flow, and for a `Leave` where it leads.
  std::vector<StepId> steps;
  std::vector<PassageId> leads;
  std::vector<PassageId> successors;
};

/// A book cut down to what decides how a game goes.
struct Reduction {
  /// By section, with the set-up first.
  std::vector<Flow> flows;
  /// The first passage of each flow, which has no steps if nothing leads there, and then the rest.
  std::vector<Passage> passages;
  std::vector<Kernel> kernels;
  /// What kernels run on: the book's slots and constants, and then their own.
  std::vector<Word> slots;
  /// A kernel sets it to 1 at the head of every loop.
  Slot loopFlag = 0;
};

/// Nothing if the book is too large. `probes` may be null.
std::optional<Reduction> reduce(const Bytecode& code, const Premises& premises, Probes* probes);

}  // namespace ff::analysis
