#pragma once

#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/sema/PartialBook.h"

namespace ff::live {

using sema::Key;

struct Fact {
  enum class Kind : std::uint8_t {
    AsksForName,
    UsesName,
    SharesVariable,
    /// These two say what its links took for granted: that play comes back from the procedure, or
    /// that it never does.
    CallsReturning,
    CallsLeaving,
    /// If this procedure returned, the section might be a dead end.
    ReliesOnLeaving,
    MayGiveItem,
    TestsItem,
    /// These two have no key.
    CallsScene,
    ReturnsFromScene,
  };
  static constexpr std::size_t kKinds = static_cast<std::size_t>(Kind::ReturnsFromScene) + 1;

  Kind kind;
  Key key = 0;

  auto operator<=>(const Fact&) const = default;
};

/// All that a faultless section means for the diagnostics of the rest of its book. It has no
/// positions and no ids, so it stays true while what it looks up means the same.
struct Summary {
  std::vector<Fact> facts;
  /// Each `to` is a key. A `FiresWhens` counts only while a `when` looks at the variable of its
  /// key.
  std::vector<analysis::StoryLink> links;
  std::uint64_t frameSlots = 0;
  std::uint32_t onceFlags = 0;
};

/// The way back from the keys of an interface to the ids of its book.
class DeclaredIds {
 public:
  explicit DeclaredIds(const sema::PartialBook& partialBook);

  /// Nothing while its declaration cannot be read.
  std::optional<std::uint32_t> of(Key key) const {
    return key < ids_.size() ? ids_[key] : std::nullopt;
  }
  /// Of those that have one.
  std::vector<std::uint32_t> of(std::span<const Key> keys) const;

 private:
  std::vector<std::optional<std::uint32_t>> ids_;
};

/// Translates between summaries and one compiled partial book.
class Summariser {
 public:
  /// All must outlive it.
  Summariser(const model::Book& book, const ir::Program& program,
             const sema::PartialBook& partialBook, const DeclaredIds& ids);

  /// Nothing if the section cannot be left out of a partial book.
  std::optional<Summary> summarise(Word section) const;
  /// False if the fact is about a call, and the procedure no longer behaves so.
  bool stillHolds(Fact fact) const;

  const analysis::BookExits& exits() const { return exits_; }
  /// A name's node in a StoryGraph that has one for each key, after its own.
  analysis::StoryGraph::Node nodeOf(Key name) const { return firstNameNode_ + name; }
  Key nameOf(Word section) const { return names_[section - 1]; }
  void addLinks(Key name, const Summary& summary, analysis::StoryGraph& graph) const;

 private:
  void noteLinks(const analysis::Exits& exits, Summary& summary) const;
  void noteCall(model::RoutineId procedure, Summary& summary) const;
  void noteSharing(model::VariableId bound, const model::Expr& place, Summary& summary) const;
  void note(const model::Statement& statement, Summary& summary) const;
  void note(const model::Expr& expr, const model::Expr* parent, Summary& summary) const;
  bool isWatched(Key variable) const;

  const model::Book& book_;
  const ir::Program& program_;
  const sema::PartialBook& partialBook_;
  const sema::Interface& interface_;
  const DeclaredIds& ids_;
  analysis::BookExits exits_;
  analysis::StoryGraph::Node firstNameNode_;
  /// Stands for whatever a `ref` points to.
  Key anyShared_;
  std::vector<Key> names_;
  /// By routine: whether it has been lowered, to code that never returns.
  std::vector<bool> alwaysLeaves_;
};

}  // namespace ff::live
