#pragma once

#include <variant>

#include "compiler/analysis/slice/Drift.h"
#include "compiler/analysis/slice/Kernel.h"
#include "compiler/analysis/slice/Probes.h"
#include "compiler/analysis/slice/ReductionBudget.h"

namespace ff::analysis {

using RegionId = std::uint32_t;
using KernelId = std::uint32_t;

inline constexpr RegionId kSetup = 0;
/// The target of a computed jump, whose section is known only at run time.
inline constexpr RegionId kComputedRegion = std::numeric_limits<RegionId>::max();

/// A part of one section that one kernel runs. Sections are cut before and after each loop that
/// rolls or chooses, such as a fight's.
struct Region {
  Word section = 0;
  KernelId kernel = 0;
  /// The live cells that this region does not touch and only passes on. States that differ only in
  /// their context share all of the kernel's work.
  StateFields context;
  /// For each site of the kernel: its step in the section's flow graph, and for a `Leave` the
  /// region that it leads to.
  std::vector<StepId> steps;
  std::vector<RegionId> exitTargets;
  std::vector<RegionId> successors;
  /// It is a loop that rolls dice.
  bool isDiceLoop = false;
  /// A section's drift `perVisit` is all put down to its first region.
  Drift drift;
};

/// A book cut down to what decides how a game goes.
struct Reduction {
  /// By section, with the set-up first.
  std::span<const FlowGraph> flows;
  /// Copies of a reduction share them.
  std::shared_ptr<const std::vector<FlowGraph>> ownerOfFlows;
  /// The first region of each flow graph, which has no steps if it is unreachable, and then the
  /// others.
  std::vector<Region> regions;
  std::vector<Kernel> kernels;
  /// The slots that kernels run on: the book's slots and constants, and then the kernels' own.
  std::vector<Word> slots;
  /// The cells that have more than one slot.
  std::vector<SlotRange> longCells;
  /// A kernel sets it to 1 at the head of every loop.
  Slot loopFlag = 0;
  /// Each probe's `observed`.
  std::vector<Slot> observed;
  /// The cells that most loops with dice touch, in order. They are usually the hero's scores.
  std::vector<Slot> cellsOfDiceLoops;
  /// If there are none, the kernels fail wherever the book's numbers and texts outgrow their
  /// limits.
  std::vector<UncheckedStep> uncheckedSteps;
  /// Only for a relaxation: by slot, the values that its states tell apart.
  std::vector<ValueRange> windows;
  /// An estimate of its memory.
  std::size_t bytes = 0;
};

/// `probes` may be null.
std::variant<Reduction, ReductionFailure> reduce(const Bytecode& code,
                                                 const Assumptions& assumptions,
                                                 const SearchBudget& budget, Probes* probes);

}  // namespace ff::analysis
