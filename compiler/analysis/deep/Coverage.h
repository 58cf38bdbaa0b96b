#pragma once

#include <set>

#include "compiler/analysis/statespace/Exploration.h"

namespace ff::analysis {

enum class Reachability : std::uint8_t {
  /// Proved: no game does it.
  Never,
  /// Not seen, but possible in a game that was not explored to its end.
  Undecided,
  Seen,
};

/// Which sections and offers an exploration has reached.
class Coverage {
 public:
  explicit Coverage(Exploration& exploration);

  Reachability ofSection(Word section) const;
  /// Whether the offer at this address is ever enabled in a menu.
  Reachability ofOffer(Address address) const;
  /// The first state in which a game entered the section.
  std::optional<StateId> firstEntry(Word section) const { return firstEntries_[section]; }
  /// Whether every game has been followed to its end.
  bool isComplete() const { return isComplete_; }

 private:
  const KernelRunner& runner_;
  std::vector<std::optional<StateId>> firstEntries_;
  /// For each region, whether a game that was not explored to its end might reach it.
  std::vector<bool> isOpen_;
  bool isComplete_ = true;
  std::set<Address> openOffers_;
};

}  // namespace ff::analysis
