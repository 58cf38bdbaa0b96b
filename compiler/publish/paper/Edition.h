#pragma once

#include "compiler/frontend/sema/Model.h"
#include "compiler/publish/paper/Pages.h"

// The printable model: a book as the steps that a reader follows with dice and a pencil. Its
// expressions are the checked book's, cut down to what depends on the game. They only look, and
// read the sheet or a note that an earlier step made. A value of type `section` is a SectionId + 1.
namespace ff::paper {

using model::Expr;
using model::RoutineId;
using model::VariableId;

/// The author's line that a step comes from.
struct Origin {
  SourceRange range;
  /// The procedure that wording of its own would spare from being spelled out, if there is one.
  std::optional<RoutineId> procedure;
};

struct Step;
/// Play goes on below a list of steps that does not leave.
using Steps = std::vector<Step>;

struct Tell {
  Layout layout = Layout::Prose;
  Expr text;
  std::string picture;
};

struct Change {
  /// `Pick` has the reader add `amount` members to a set. `limit` is then a `Phrase` of their
  /// labels.
  enum class Kind : std::uint8_t { Set, Add, Subtract, Append, Pick };
  /// `Soft` stops a rise at the limit, and leaves alone what is above it already.
  enum class Limit : std::uint8_t { None, Soft, Hard };

  Kind kind = Kind::Set;
  /// A variable, a part of one, or the `Op::Count` of an item.
  Expr place;
  Expr amount;
  Limit limitKind = Limit::None;
  Expr limit;
  /// It gives a variable the value that a new game starts with.
  bool isStart = false;
  /// A `Pick` in a section is a menu there, at which the reader may take an action.
  bool allowsActions = false;

  bool addsNothing() const {
    return (kind == Kind::Add || kind == Kind::Subtract) && amount.isConstant() &&
           amount.value == 0 && limitKind != Limit::Hard;
  }
};

/// Makes a note of a roll, of the reader's answer or of a value. A record is set out as a foe is.
struct Note {
  VariableId variable = 0;
  Expr value;
};

/// Follows a procedure that has wording of its own, and so stands for all of its code.
struct Follow {
  /// Each `Part` holds a value, and for a `ref` then the place that it shares.
  Expr call;
  std::optional<VariableId> result;
};

struct Case {
  /// None for "otherwise".
  std::optional<Expr> condition;
  Steps steps;
};

/// The first that holds is followed.
struct Cases {
  std::vector<Case> cases;
};

struct Option {
  Origin origin;
  Expr condition;
  /// The flag that bars it once taken.
  std::optional<VariableId> once;
  Expr label;
  Steps steps;
};

struct Options {
  std::vector<Option> options;
  bool allowsActions = false;
  /// For a reader who can take none.
  std::optional<Steps> otherwise;
};

struct Turn {
  SectionId section = 0;
};

struct TurnToNoted {
  Expr section;
};

/// The reader adds `offset` to a number and looks at that section, which says if it is an answer.
struct Puzzle {
  struct Answer {
    Word number = 0;
    SectionId section = 0;
    /// For a word: the test of what has been typed.
    std::optional<Expr> spelling;
  };

  /// Or a word, which stands for the sum of its letters.
  Expr number;
  std::vector<Answer> answers;
  Word offset = 0;
  Steps otherwise;
};

struct End {
  Outcome outcome = Outcome::End;
  Expr summary;
};

/// Ends a standing rule, or the opening.
struct GoBack {};

/// The screen would stop here with a run-time error.
struct Fault {};

struct Step {
  Origin origin;
  std::variant<Tell, Change, Note, Follow, Cases, Options, Turn, TurnToNoted, Puzzle, End, GoBack,
               Fault>
      node;
};

struct Section {
  /// The section, `when`, action or set-up that it is, or is a piece of.
  RoutineId owner = 0;
  Steps steps;
  /// It stands under an `if` or a choice.
  bool isGuarded = false;
  bool isPrinted = false;
  /// A puzzle fixes its number. Otherwise it has none until the edition is numbered.
  bool isPinned = false;
  Word number = 0;
};

/// A `when` or an action, which the rules tell.
struct StandingRule {
  RoutineId owner = 0;
  Origin origin;
  Expr condition;
  /// Of an action.
  std::optional<Expr> label;
  Steps steps;
};

struct Edition {
  /// The checked book, with the variables that notes and codewords need.
  model::Book book;
  /// The book's own come first, in its order. Those that are not printed have no steps.
  std::vector<Section> sections;
  /// In the order in which they run or are offered.
  std::vector<StandingRule> rules;
  /// What the reader does before the first section. Its condition is always true.
  StandingRule opening;
  Pages pages;

  bool isAuthored(SectionId section) const { return section < book.sections.size(); }
  SectionId start() const { return book.start - 1; }
};

}  // namespace ff::paper
