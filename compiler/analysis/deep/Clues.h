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
    /// As in "`gold` is always 0". It is empty if the guard reads nothing that has a name.
    std::string facts;
  };

  /// How it is known that play never gets there.
  struct Proof {
    const Runner& runner;
    /// If not, it took the games to show it.
    bool isByCodeAlone = false;
    /// If not, what the games have found in a variable may not be all that it can hold.
    bool hasSeenEveryGame = false;
  };

  Clues(const Book& book, std::function<std::optional<std::uint32_t>(Address)> placeOf);

  /// For the survey to fill in.
  Probes& probes() { return probes_; }

  /// Nothing unless play gets as far as this choice or condition.
  std::optional<Clue> at(SourceRange guard, const Proof& proof) const;
  /// From the nearest guard above the block that play gets to.
  std::optional<Clue> above(const ir::Function& function, ir::BlockId block,
                            const Proof& proof) const;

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
