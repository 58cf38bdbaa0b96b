#pragma once

#include "compiler/analysis/deep/Conditions.h"

namespace ff::analysis::deep {

/// Lines that play gets to together, if at all: the body of a barred choice, or a routine without
/// those bodies.
struct Passage {
  /// The passages of the routines that it calls or names as sections, and of its barred choices.
  std::vector<std::uint32_t> next;
  /// What it assigns, gives, or hands to a procedure.
  std::set<Subject> provided;
};

/// By the source offset of a choice or of a routine. `barred` has those of the barred choices.
std::map<std::uint32_t, Passage> passagesOf(const model::Book& book,
                                            const std::set<std::uint32_t>& barred);

}  // namespace ff::analysis::deep
