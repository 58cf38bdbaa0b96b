#pragma once

#include "compiler/analysis/flow/SectionValues.h"

namespace ff::analysis {

inline constexpr std::size_t kMaxChoicesOfJump = 4;

/// All the jumps from one routine to one target.
struct JumpInfo {
  /// None of them simply names the target.
  bool isComputed = false;
  /// An `among` lists the target, so a reader works out its number.
  bool isByNumber = false;
  /// The distinct labels of the first few choices that lead to them. For a section that is passed
  /// to a library, as a fight's `escape` is, the label is the parameter's name.
  std::vector<std::string> choices;
  /// The routine's own statements that jump there, or that call what does.
  std::vector<const model::Statement*> statements;
};

/// How play can leave a routine, by its own lines and by all that it calls, in the author's terms.
/// Only a constant condition rules a branch out. A `when` or an action has exits of its own, which
/// do not count for the sections that it interrupts.
struct Exits {
  /// By where they lead, as `SectionValues::trace` gives it.
  std::map<Origin, JumpInfo> jumps;
  std::set<Outcome> endings;
  bool returns = true;
  bool rolls = false;
  /// By the rule in docs/map.md, since the language has no word for a fight.
  bool fights = false;
};

/// By routine. The result points into the book.
std::vector<Exits> exitsOf(const model::Book& book, const SectionValues& values);

}  // namespace ff::analysis
