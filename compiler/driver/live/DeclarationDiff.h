#pragma once

#include <set>

#include "compiler/frontend/syntax/Ast.h"

namespace ff::live {

/// The checker gives each of these kinds its ids in the order of the declarations.
struct IdCounts {
  std::int64_t symbols = 0;
  std::int64_t variables = 0;
  std::int64_t procedures = 0;
  std::int64_t items = 0;
};

/// What an edit of the declarations means for the sections.
struct DeclarationDiff {
  /// The names whose meaning may have changed. A section that looks up none of them is unaffected.
  std::set<std::string> names;
  /// The ids from `unmoved` on have risen by `growth`.
  IdCounts unmoved;
  IdCounts growth;
  /// How many procedures were declared before the edit. The generated ones, which work out default
  /// values, follow them in no fixed order.
  std::int64_t earlierProcedures = 0;
};

/// For two books with the same libraries. Nothing if the edit can bear on a section that names none
/// of it, as a `when`, an action, an override or a `use` does.
std::optional<DeclarationDiff> compareDeclarations(const ast::Book& before, const ast::Book& after);

}  // namespace ff::live
