#pragma once

#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/sema/PartialBook.h"

namespace ff::live {

using NameId = sema::SectionDirectory::NameId;

struct Fact {
  enum class Kind : std::uint8_t {
    AsksForName,
    UsesSymbol,
    SharesVariable,
    CallsProcedure,
    MayGiveItem,
    TestsItem,
  };

  Kind kind;
  std::uint32_t id = 0;

  auto operator<=>(const Fact&) const = default;
};

/// All that a faultless section means for the diagnostics of the rest of its book. It has no
/// positions, and its ids move when the declarations are edited.
struct Summary {
  std::vector<Fact> facts;
  /// A jump's target is a NameId, and a call's is a place in `listProcedures`.
  std::vector<analysis::StoryLink> links;
  std::uint64_t frameSlots = 0;
  std::uint32_t onceFlags = 0;
};

/// The routines that can be called. A Fact gives a place in this list, since the routines' own ids
/// depend on how many sections were checked.
std::vector<model::RoutineId> listProcedures(const model::Book& book);

/// Translates between summaries and one compiled partial book.
class Summariser {
 public:
  /// All must outlive it.
  Summariser(const model::Book& book, const ir::Program& program,
             sema::SectionDirectory& directory);

  Summary summarise(Word section, const sema::DependencySet& dependencySet) const;

  const analysis::BookExits& exits() const { return exits_; }
  /// A name's node in a StoryGraph that has one for each NameId, after its own.
  analysis::StoryGraph::Node nodeOf(NameId name) const { return firstNameNode_ + name; }
  NameId nameOf(Word section) const { return names_[section - 1]; }
  analysis::StoryLink inGraph(analysis::StoryLink link) const;

 private:
  void noteSharing(model::VariableId bound, const model::Expr& place, Summary& summary) const;
  void note(const model::Statement& statement, Summary& summary) const;
  void note(const model::Expr& expr, const model::Expr* parent, Summary& summary) const;

  const model::Book& book_;
  const ir::Program& program_;
  analysis::BookExits exits_;
  analysis::StoryGraph::Node firstNameNode_;
  std::vector<NameId> names_;
  /// By routine.
  std::vector<std::uint32_t> procedureNumbers_;
  std::vector<model::RoutineId> procedures_;
};

}  // namespace ff::live
