#pragma once

#include <atomic>
#include <mutex>

#include "compiler/analysis/slice/LiveCells.h"

namespace ff::analysis {

/// A cell that is part of a state. Values from `cap` up are treated as equal.
struct StateField {
  SlotRange slots;
  Word cap = 0;

  auto operator<=>(const StateField&) const = default;
};
using StateFields = std::vector<StateField>;

/// The fields of the states at one site of a kernel. A long list is made only when it is first
/// read, since one for each place in a travel menu that every place shows would take cubic time and
/// space.
class SiteFields {
 public:
  /// Sorted.
  using Cells = std::shared_ptr<const std::vector<SlotRange>>;

  SiteFields() = default;
  explicit SiteFields(StateFields listed) : listed_(std::move(listed)) {}
  /// Those of the cells that are live.
  SiteFields(const LiveCells& live, Cells cells);

  /// Those that are among some of its cells.
  SiteFields among(Cells cells) const;
  /// The same, but if this cell is among them it has another cap.
  SiteFields withCap(Slot cell, Word cap) const;

  /// Any thread may call it.
  const StateFields& list() const {
    if (!deferred_) return listed_;
    return deferred_->isListed.load(std::memory_order_acquire) ? deferred_->listed : listOnce();
  }
  // NOLINTNEXTLINE(google-explicit-constructor): it stands in for a list.
  operator const StateFields&() const { return list(); }
  auto begin() const { return list().begin(); }
  auto end() const { return list().end(); }
  std::size_t size() const { return list().size(); }

  /// Whether `list` needs no more memory.
  bool isListed() const {
    return !deferred_ || deferred_->isListed.load(std::memory_order_acquire);
  }
  /// What it holds outside itself, unless that is a list which it has made since.
  std::size_t bytes() const;

  std::strong_ordering operator<=>(const SiteFields& other) const;
  bool operator==(const SiteFields& other) const { return (*this <=> other) == 0; }

 private:
  struct Deferred {
    LiveCells live;
    Cells cells;
    std::once_flag once;
    std::atomic<bool> isListed;
    StateFields listed;
  };

  const StateFields& listOnce() const;

  StateFields listed_;
  std::shared_ptr<Deferred> deferred_;
};

}  // namespace ff::analysis
