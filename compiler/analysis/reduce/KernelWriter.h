#pragma once

#include <absl/container/flat_hash_map.h>

#include "compiler/analysis/reduce/Reduction.h"
#include "compiler/analysis/reduce/Slice.h"

namespace ff::analysis {

/// The slots that all kernels share.
class KernelSlots {
 public:
  explicit KernelSlots(const Bytecode& code);

  Slot add(Word value);
  Slot constant(Word value);
  Slot loopFlag() const { return loopFlag_; }
  Slot scratch() const { return scratch_; }
  std::vector<Word> take() && { return std::move(slots_); }

 private:
  std::vector<Word> slots_;
  absl::flat_hash_map<Word, Slot> constants_;
  Slot loopFlag_;
  Slot scratch_;
};

/// One section, ready to be written as kernels.
struct SlicedFlow {
  /// A variable that a step reads, and the two slots that keep its lowest and highest value.
  struct Watch {
    Slot variable = 0;
    Slot seen = 0;
  };

  Word section = 0;
  const Flow& flow;
  Slice slice;
  /// The steps at which a passage starts.
  absl::flat_hash_map<StepId, PassageId> cuts;
  absl::flat_hash_map<StepId, std::vector<Watch>> watches;
};

/// Writes the kernel of the passage that starts at `start`, and fills in all of the passage but its
/// kernel's id. The cells in `kept` count as the kernel's even if it does not touch them.
Kernel writeKernel(const Bytecode& code, const Premises& premises, const SlicedFlow& sliced,
                   StepId start, std::span<const Slot> kept, KernelSlots& slots, Passage& passage);

}  // namespace ff::analysis
