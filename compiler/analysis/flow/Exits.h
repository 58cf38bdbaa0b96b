#pragma once

#include <absl/container/inlined_vector.h>

#include <span>

#include "compiler/frontend/sema/Model.h"

// The one description of where a section leads, in the author's terms. `StoryGraph` joins it into
// a graph for the lints, and `Destinations` follows it through calls for what is published.
namespace ff::analysis {

inline constexpr std::size_t kMaxChoicesOfJump = 4;

/// A place where play leaves a routine's own lines, for good or for a call.
struct Exit {
  enum class Kind : std::uint8_t {
    Jump,
    JumpByNumber,  ///< To a section that an `among` lists.
    JumpByElse,    ///< To the section after the `else` of an `among`.
    Finish,
    Call,
  };
  using Choices = absl::InlinedVector<const model::Choice*, kMaxChoicesOfJump>;

  Kind kind;
  bool isInWhile = false;
  /// The innermost one. Null outside a routine.
  const model::Statement* statement = nullptr;
  /// The section, the summary or the call.
  const model::Expr* expr = nullptr;
  /// The first few that lead here, no two with the same words.
  Choices choices;
};

/// What the lines of one routine can do. A line counts unless a constant condition rules it out, or
/// it follows something from which play never comes back.
struct Exits {
  /// In the order of the source.
  std::vector<Exit> list;
  /// Those that it keeps as values, and does not only compare or show.
  std::vector<Word> storedSections;
  /// It takes `here` as a section.
  bool storesHere = false;
  /// It uses a global variable that holds sections.
  bool readsStoredSection = false;

  bool returns = true;
  /// Play can run off the end of a section, or of a procedure that must give a value.
  bool runsOut = false;
  /// The global variables and the `ref`s that it changes, with `kInventory`. Some may be repeated.
  absl::InlinedVector<model::VariableId, 2> changes;
  /// It changes something that a `when` looks at.
  bool firesWhens = false;
  /// It is a section with a menu.
  bool offersActions = false;

  bool rolls = false;
  bool rollsInWhile = false;
  bool stagesBout = false;
};

/// The exits of every routine. They point into the book, which must outlive them.
class BookExits {
 public:
  explicit BookExits(const model::Book& book);

  const model::Book& book() const { return book_; }
  const Exits& of(model::RoutineId routine) const { return exits_[routine]; }
  /// For what stands outside the routines: a starting value, a condition or an action's label.
  Exits of(const model::Expr& expr) const;
  Exits of(const model::Text& text) const;
  bool canHold(const model::Expr& condition) const;

  /// Every routine, each after those that it calls.
  std::span<const model::RoutineId> calleesFirst() const { return order_; }
  /// Whether a change through a `ref` can fire a `when`.
  bool areRefsWatched() const { return areRefsWatched_; }

 private:
  const model::Book& book_;
  bool areRefsWatched_;
  std::vector<model::RoutineId> order_;
  std::vector<Exits> exits_;
};

/// A choice's label, with an ellipsis for each insert.
std::string wordsOf(const model::Book& book, const model::Choice& choice);

}  // namespace ff::analysis
