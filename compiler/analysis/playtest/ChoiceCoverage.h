#pragma once

#include "compiler/analysis/playtest/Tally.h"
#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/source/Sources.h"

namespace ff::playtest {

/// A choice or an action that the author wrote, and whether any game took it.
struct ChoiceCoverage {
  Position position;
  /// The label, with its interpolated expressions still in braces.
  std::string text;
  /// A value of type `section`, or 0 if it stands elsewhere, as in a procedure.
  Word section = 0;
  bool wasTaken = false;
};

/// A book's choices in source order, but for those that a constant switches off, as in `[if
/// false]`. It needs only the sources to outlive it.
class ChoiceList {
 public:
  ChoiceList(const model::Book& book, const ir::Program& program, const Sources& sources);

  /// The tally must come from the program's bytecode.
  std::vector<ChoiceCoverage> coverageIn(const Tally& tally) const;

 private:
  /// A choice may have several copies in the code, and has none if a constant rules it out.
  struct Copy {
    /// Where it begins in the source.
    std::uint32_t offset = 0;
    /// 0 for an action.
    Address body = 0;
  };

  struct Choice {
    std::uint32_t offset = 0;
    std::string text;
    Word section = 0;
    /// Its position among the book's actions, if it is one.
    std::optional<std::uint32_t> action;
  };

  void findCopies(const ir::Program& program);
  void findChoices(const model::Book& book);
  std::span<const Copy> copiesAt(std::uint32_t offset) const;

  const Sources& sources_;
  // Both are in order of offset.
  std::vector<Copy> copies_;
  std::vector<Choice> choices_;
};

}  // namespace ff::playtest
