#pragma once

#include <absl/container/flat_hash_map.h>

#include <map>

#include "compiler/analysis/slice/ProgramSlice.h"
#include "compiler/analysis/slice/Reduction.h"

namespace ff::analysis {

/// The slots that all kernels share.
class KernelSlots {
 public:
  /// `fixed` is by slot, as `findFixedSlots` gives it.
  KernelSlots(const Bytecode& code, std::vector<std::optional<Word>> fixed);

  bool isFixed(Slot slot) const { return fixed_[slot].has_value(); }

  Slot add(Word value);
  Slot constant(Word value);
  Slot loopFlag() const { return loopFlag_; }
  Slot scratch() const { return scratch_; }
  /// Kernels that have the same cells share the list.
  SiteFields::Cells share(std::vector<SlotRange> cells);
  std::vector<Word> take() && { return std::move(slots_); }

 private:
  std::vector<std::optional<Word>> fixed_;
  std::vector<Word> slots_;
  absl::flat_hash_map<Word, Slot> constants_;
  std::map<std::vector<SlotRange>, SiteFields::Cells> cells_;
  Slot loopFlag_;
  Slot scratch_;
};

/// One section, ready to be written as kernels.
struct SlicedSection {
  /// A variable that a step reads, and the two slots that keep its lowest and highest value.
  struct Watch {
    Slot variable = 0;
    Slot observed = 0;
  };

  Word section = 0;
  const FlowGraph& flow;
  ProgramSlice slice;
  /// Its sites hold no address of the book, so sections that differ only in their words and in
  /// where they lead share a kernel.
  bool isAnonymous = false;
  /// The steps at which a further region starts.
  absl::flat_hash_map<StepId, RegionId> cuts;
  absl::flat_hash_map<StepId, std::vector<Watch>> watches;
};

/// Writes the kernel of the region that starts at `start`, and fills in all of `region` but its
/// kernel's id. The cells in `kept` count as the kernel's even if it does not touch them.
Kernel writeKernel(const Bytecode& code, const Assumptions& assumptions,
                   const SlicedSection& sliced, StepId start, std::span<const Slot> kept,
                   KernelSlots& slots, Region& region, ReductionBudget& budget);

}  // namespace ff::analysis
