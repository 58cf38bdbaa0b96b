#pragma once

#include <unordered_map>
#include <variant>

#include "compiler/frontend/sema/Types.h"
#include "compiler/frontend/source/SourceRange.h"
#include "compiler/frontend/syntax/ScriptSummary.h"
#include "vm/Story.h"

// A checked book: every name is resolved, every value has a type, and constants are folded. Its
// statements are those that the author wrote, and lowering them is left to a back end. It is whole
// even if the book has errors, so that lints can still run.
namespace ff::model {

using VariableId = std::uint32_t;
using RoutineId = std::uint32_t;

/// The comments call an expression's operands a, b and c.
enum class Op : std::uint8_t {
  Constant,  ///< `value`
  Variable,  ///< Variable `value`
  Field,     ///< What lies `value` slots into a
  Element,   ///< a[b]
  Build,     ///< A record or a list: its operands are `Part`s, and all else in it is zero
  Part,      ///< a, for `value` slots into a `Build`, or for parameter `value` of a `Call`
  Default,   ///< A `Part` that the author left out, whose a is the declared default
  Case,      ///< In an arm of a `match`: the value a, or the range a..b
  Resize,    ///< List a, with another capacity
  Call,      ///< Routine `value`, with `Part`s in the order in which they are worked out
  Negate,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Min,
  Max,
  Abs,
  Equal,
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  And,  ///< Of any number of operands
  Or,   ///< Of any number of operands
  Not,
  Choose,  ///< b if a else c
  Show,    ///< a as a text
  Join,
  TextLength,
  Roll,  ///< a dice with b sides and threshold c, by DiceRule `value`
  Length,
  Sum,
  Contains,
  Append,
  Remove,
  Pick,
  Draw,
  Give,
  Take,
  Has,
  Count,
  Visits,
  HereNumber,
  HereSection,
  AskText,
  AskNumber,
  Fail,
  Arena,  ///< The arena's instruction whose Opcode is `value`
};

/// What an operator does besides computing a value from its operands.
enum class OpEffect : std::uint8_t {
  None,
  ReadsVariable,
  ReadsInventory,
  ReadsVisits,
  Rolls,
  Draws,
  ChangesList,
  ChangesInventory,
  Asks,
  Calls,
};

OpEffect effectOf(Op op);

struct Expr {
  Op op = Op::Constant;
  /// Whether working it out can change a variable, or talk to the reader.
  bool hasEffects = false;
  TypeId type = kUnknown;
  Word value = 0;
  SourceRange range;
  std::vector<Expr> operands;

  bool isConstant() const { return op == Op::Constant && type != kUnknown; }

  /// The variable that this is, or is a part of.
  std::optional<VariableId> root() const {
    const Expr* part = this;
    while (part->op == Op::Field || part->op == Op::Element) part = &part->operands.front();
    return part->op == Op::Variable ? std::optional<VariableId>(part->value) : std::nullopt;
  }
};

/// Bytes of `Book::strings`.
struct StringSlice {
  std::uint32_t start = 0;
  std::uint32_t length = 0;
};

struct TextPart {
  std::variant<StringSlice, Expr> content;
  Emphasis emphasis = Emphasis::None;
};
using Text = std::vector<TextPart>;

// ---- Statements

struct Statement;
using Block = std::vector<Statement>;

struct Say {
  Layout layout = Layout::Prose;
  Text text;
  /// For `Layout::Picture`: its file, from the book's folder.
  StringSlice picture;
};

/// Over `first..last`, or else over the list `first`.
struct Loop {
  VariableId variable = 0;
  Expr first;
  std::optional<Expr> last;
};

struct Choice {
  SourceRange range;
  std::optional<Expr> condition;
  std::optional<Expr> need;
  /// The flag that hides it once taken.
  std::optional<VariableId> once;
  /// A text's handle, or 0.
  Word key = 0;
  std::optional<Loop> loop;
  Text label;
  Block body;

  bool canBeHidden() const { return condition || once || loop; }
};

struct Menu {
  std::vector<Choice> choices;

  /// Play goes past a menu whose choices are all hidden.
  bool canBeSkipped() const;
};

struct Goto {
  Expr section;
};

struct Finish {
  Outcome outcome;
  Expr summary;
};

struct Let {
  VariableId variable = 0;
  Expr value;
};

struct Assign {
  Expr target;
  /// `Add`, `Subtract` or `Join`.
  std::optional<Op> op;
  Expr value;
};

struct Evaluate {
  Expr expression;
};

struct Branch {
  /// None for `else`.
  std::optional<Expr> condition;
  Block body;
};

struct If {
  std::vector<Branch> branches;
};

/// The run-time error for a value that nothing fits: the handles of the texts on either side of it.
struct NoMatchMessage {
  Word before = 0;
  Word after = 0;
};

struct Arm {
  /// Each is an `Op::Case`, unless it had an error. There are none for `else`.
  std::vector<Expr> cases;
  Block body;
};

struct Match {
  /// It is worked out once, into a local that has no name.
  Let subject;
  std::vector<Arm> arms;
  NoMatchMessage noMatch;
};

/// `-> (number) among 14, 90 else otherwise`
struct GotoAmong {
  struct Target {
    Word number = 0;
    Expr section;
  };

  /// It is worked out once, into a local that has no name.
  Let number;
  std::vector<Target> targets;
  /// The section after `else`, if there is one.
  std::variant<Expr, NoMatchMessage> otherwise;
};

struct While {
  Expr condition;
  Block body;
};

struct For {
  Loop loop;
  Block body;
};

struct Return {
  std::optional<Expr> value;
};

struct Break {};
struct Continue {};

/// Had an error, and might have been meant to go anywhere or to go on.
struct Broken {};

struct Statement {
  SourceRange range;
  std::variant<Say, Menu, Goto, GotoAmong, Finish, Let, Assign, Evaluate, If, Match, While, For,
               Return, Break, Continue, Broken>
      node;

  bool isJump() const;
};

// ---- The book

struct Variable {
  enum class Kind : std::uint8_t {
    Local,
    Reference,  ///< A `ref` parameter or loop variable, whose slot holds a pointer.
    Constant,
    Hidden,
    Stat,
    Initial,  ///< `initial()` of the stat before it.
    Once,
    Counts,  ///< Stands for the inventory, or for the visits, where effects are worked out.
  };

  Kind kind = Kind::Local;
  std::string name;
  TypeId type = kUnknown;
  SourceRange range;
  /// The library that declares it. For `Once`, its section or procedure.
  std::string owner;
  std::optional<Expr> startingValue;
  std::optional<Word> minimum;
  std::string label;
  std::string group;

  /// A library's stat leaves the sheet if the book has one of the same name.
  bool isHiddenByStat = false;
  /// The condition of a `when` reads it.
  bool isWatched = false;
  /// A `ref` may point into it.
  bool isShared = false;

  bool isGlobal() const { return kind > Kind::Reference; }

  /// Of a constant that is known before the game starts, and so needs no slot.
  std::optional<Word> fixedValue() const {
    const bool isFixed = kind == Kind::Constant && startingValue && startingValue->isConstant();
    return isFixed ? std::optional(startingValue->value) : std::nullopt;
  }
};

inline constexpr VariableId kInventory = 0;
/// It changes on entering any section, so it also stands for `here`.
inline constexpr VariableId kVisits = 1;

struct Routine {
  enum class Kind : std::uint8_t { Section, Procedure, When, Action, Setup };

  Kind kind = Kind::Procedure;
  std::string name;
  SourceRange range;
  bool isInLibrary = false;
  std::vector<VariableId> parameters;
  TypeId result = kNothing;
  Block body;
};

struct Section {
  std::string title;
  Word number = 0;
  /// Under `--draft`, it stands in for one that a jump names.
  bool isStub = false;
  /// An earlier one has its name.
  bool isDuplicate = false;
  RoutineId routine = 0;
};

struct When {
  Expr condition;
  RoutineId body = 0;
};

struct Action {
  Word key = 0;
  Word secondKey = 0;
  Text label;
  std::optional<Expr> condition;
  RoutineId body = 0;
};

struct Item {
  std::string name;
  std::string label;
  SourceRange range;
};

struct Book {
  /// By field: "title", "author", "description" and "id".
  std::map<std::string, std::string> about;
  Types types;
  std::deque<Variable> variables;
  std::deque<Routine> routines;
  /// A value of type `section` is an index plus 1, and so is one of type `item`.
  std::vector<Section> sections;
  std::vector<Item> items;
  Word start = 1;

  /// These four are in the order in which they run or are offered.
  std::vector<VariableId> globals;
  std::vector<RoutineId> setups;
  std::vector<When> whens;
  std::vector<Action> actions;
  std::vector<VariableId> history;

  /// All prose and texts.
  std::string strings;
  /// By handle.
  std::vector<StringSlice> texts = {StringSlice{}};

  /// If the book is a FightScript.
  std::optional<ScriptSummary> script;

  bool asksAboutVisits = false;
  /// An error hides some of the book, so nothing can be said of what it never does.
  bool isDamaged = false;

  StringSlice addString(std::string_view string);
  std::string_view string(StringSlice slice) const {
    return std::string_view(strings).substr(slice.start, slice.length);
  }
  std::optional<Word> findText(std::string_view text) const;
  /// Adds the text if it is new.
  Word handleOf(std::string_view text);
  std::string_view text(Word handle) const { return string(texts[handle]); }

  VariableId add(Variable variable);
  RoutineId add(Routine routine);
  const Routine& routineOf(Word section) const { return routines[sections[section - 1].routine]; }

 private:
  std::unordered_multimap<std::size_t, Word> handlesByHash_;
};

}  // namespace ff::model
