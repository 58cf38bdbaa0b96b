#pragma once

#include <absl/container/inlined_vector.h>

#include "compiler/analysis/slice/Bytecode.h"

namespace ff::analysis {

/// What is certain of pairs of slots, which their ranges cannot say: that one is a copy of the
/// other, or has a bound in terms of it. Only the latest few facts are kept, since a test usually
/// stands close to the code that it guards. No slot here may be part of a long cell.
class Relations {
 public:
  /// At most `factor` times the value in `limit`, plus `offset`. The factor is positive.
  struct Bound {
    Slot limit = 0;
    std::int64_t factor = 1;
    std::int64_t offset = 0;
  };
  using Bounds = absl::InlinedVector<Bound, 2>;

  /// The slot that this one is a copy of, or else itself. Every `limit` is such an original.
  Slot originalOf(Slot slot) const;
  /// The original and all its copies.
  absl::InlinedVector<Slot, 4> equalsOf(Slot slot) const;
  Bounds boundsOf(Slot slot) const;

  /// Nothing may be known of `to`.
  void addCopy(Slot to, Slot from);
  void addBound(Slot slot, Bound bound);
  /// For a slot that is about to change.
  void forget(Slot slot);

  /// Keeps what holds on another path too. False if nothing changes.
  bool merge(const Relations& other, bool widens);

 private:
  static constexpr std::size_t kMaxCopies = 16;
  static constexpr std::size_t kMaxBounds = 8;

  struct Copy {
    Slot slot = 0;
    Slot original = 0;

    bool operator==(const Copy&) const = default;
  };
  struct BoundedSlot {
    Slot slot = 0;
    Slot limit = 0;
    Word factor = 1;
    Word offset = 0;

    bool isLike(BoundedSlot other) const {
      return slot == other.slot && limit == other.limit && factor == other.factor;
    }
  };

  /// In both, the oldest comes first.
  std::vector<Copy> copies_;
  std::vector<BoundedSlot> bounds_;
};

}  // namespace ff::analysis
