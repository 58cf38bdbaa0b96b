#pragma once

#include "compiler/analysis/flow/Exits.h"
#include "compiler/analysis/flow/SectionValues.h"

namespace ff::analysis {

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

/// A procedure with more `jumps` than this is itself the destination of its callers. Otherwise n
/// callers of a menu with n choices would have n² between them.
inline constexpr std::size_t kMaxJumpsInherited = 16;

/// Where a routine's exits lead, through all that it calls. A `when` or an action has destinations
/// of its own, which do not count for the sections that it interrupts.
struct Destinations {
  /// By where they lead, as `SectionValues::trace` gives it.
  std::map<Origin, JumpInfo> jumps;
  /// A procedure's jumps to its parameters and to `here`, which each call fills in.
  std::map<Origin, JumpInfo> jumpsByCaller;
  std::set<Outcome> endings;
  bool rolls = false;
  /// By the rule in docs/map.md, since the language has no word for a fight.
  bool fights = false;
};

/// By routine. The result points into the book.
std::vector<Destinations> destinationsOf(const BookExits& exits, const SectionValues& values);

}  // namespace ff::analysis
