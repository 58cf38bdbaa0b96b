#pragma once

#include "compiler/publish/paper/wording/Phrasebook.h"

namespace ff::paper {

/// What the reader calls each thing that they keep. A hidden variable gets a codeword or a track,
/// whose name gives nothing away, when the words first need one.
class Ledger {
 public:
  enum class Kind : std::uint8_t {
    Stat,
    Initial,
    Codeword,
    Track,
    WayBack,  ///< The sections that scenes return to.
    Answer,   ///< Something that the reader has made up, such as a name.
    Letter,   ///< A note that lasts for a few sections at most.
  };

  struct Entry {
    Kind kind = Kind::Track;
    std::string name;
  };

  Ledger(Edition& edition, Phrasebook& words);

  /// Letters start again in each of the author's sections.
  void beginOwner(RoutineId owner) { owner_ = owner; }
  /// Throws NotOnPaper unless it is a variable, a field or kept apart.
  const Entry& entryOf(const Expr& place);
  /// Whether it is a fixed member of a hidden set or list that is never used as a whole, so that
  /// each member can be a codeword or a track of its own.
  bool isKeptApart(const Expr& place) const;
  /// That of its entry.
  Cell cellFor(const Expr& place) const;
  /// Whether some step names it, so that the reader must keep it up to date.
  bool isKept(Cell cell) const { return kept_.touches(cell); }
  bool readsKept(const Expr& value);
  /// Has the reader keep the fields of local records that wording has named. False if they do.
  bool keepNamedFields();
  /// Whether it is a section that a scene returns to, or a note of one.
  bool isWayBack(const Expr& value) const {
    return value.op == model::Op::Variable && waysBack_.contains(value.value);
  }
  /// Whether some step deducts from it.
  bool isSpent(Cell cell) const { return spent_.touches(cell); }
  /// Whether its note is not always the latest when it is read, and so cannot be "the result".
  bool needsLetter(VariableId note) const { return lettered_.contains(note); }

  void giveLetter(VariableId note) { lettered_.insert(note); }

  /// Those that the words have used.
  const std::map<Cell, Entry>& entries() const { return entries_; }
  /// Grows with each use, for whoever wants to know what some words have named.
  std::set<Cell> named;

 private:
  void survey(const Steps& steps, std::optional<VariableId> latest);
  void survey(const Change& change, const Note* question);
  void keep(const Expr& value);
  void noteWholeUses(const Expr& value);
  Entry newEntry(Cell cell, model::TypeId type);
  std::string codewordFor(const model::Variable& variable);

  const model::Book& book_;
  Phrasebook& words_;
  Simplifier simple_;
  Cells kept_;
  Cells spent_;
  std::set<VariableId> usedWhole_;
  std::set<VariableId> waysBack_;
  std::set<VariableId> lettered_;
  std::map<VariableId, std::string> questions_;
  std::map<Cell, Entry> entries_;
  /// Folded, with the book's own names for things.
  std::set<std::string> takenWords_;
  std::size_t tracks_ = 0;
  RoutineId owner_ = 0;
  std::unordered_map<RoutineId, std::size_t> letters_;
};

inline bool isShownStat(const model::Variable& variable) {
  return variable.kind == model::Variable::Kind::Stat && !variable.isPrivate;
}

/// With its group, where that is needed to tell it from others.
std::string labelOf(const model::Variable& stat, bool withGroup = true);

}  // namespace ff::paper
