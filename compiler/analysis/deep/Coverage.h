#pragma once

#include <set>

#include "compiler/analysis/explore/Survey.h"

namespace ff::analysis {

enum class Verdict : std::uint8_t {
  /// Proved: no game does it.
  Never,
  /// No game has been seen to, but one that was not followed to its end might.
  Undecided,
  Seen,
};

/// What a survey shows of each section and each offer.
class Coverage {
 public:
  explicit Coverage(Survey& survey);

  Verdict ofSection(Word section) const;
  /// Of being enabled in a menu.
  Verdict ofOffer(Address address) const;
  /// The first state in which a game entered the section.
  std::optional<Point> firstEntry(Word section) const { return firstEntries_[section]; }
  /// Whether every game has been followed to its end.
  bool isWhole() const { return isWhole_; }

 private:
  const Runner& runner_;
  std::vector<std::optional<Point>> firstEntries_;
  /// By passage: a game that was not followed to its end might get there.
  std::vector<bool> isOpen_;
  bool isWhole_ = true;
  std::set<Address> openOffers_;
};

}  // namespace ff::analysis
