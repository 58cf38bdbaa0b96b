#pragma once

#include "compiler/analysis/explore/Survey.h"
#include "compiler/codegen/Ir.h"

namespace ff::analysis {

/// Says in the book's terms why play never gets to an instruction.
class Clues {
 public:
  struct Clue {
    /// The choice or the condition that bars the way.
    SourceRange guard;
    /// As in "`gold` is always 0".
    std::string facts;
  };

  Clues(const Book& book, std::function<std::optional<std::uint32_t>(Address)> placeOf);

  /// For the survey to fill in.
  Probes& probes() { return probes_; }

  /// What the choice or the condition has found in the variables that it reads; empty if nothing.
  std::string factsAt(SourceRange guard, const Runner& runner) const;
  /// From the nearest guard above the block that has anything to say.
  std::optional<Clue> above(const ir::Function& function, ir::BlockId block,
                            const Runner& runner) const;

 private:
  struct Named {
    std::string name;
    /// Null for a count.
    const format::Variable* variable = nullptr;
    bool isItem = false;
  };

  std::string describe(const Named& named, Range range) const;

  const Book& book_;
  std::map<Slot, Named> names_;
  Probes probes_;
};

}  // namespace ff::analysis
