#pragma once

#include <functional>

#include <span>

#include "compiler/publish/paper/Edition.h"

// Expressions in their simplest form, which is the one that is put into words:
//
// - A comparison is `x >= constant`, `x == y` or `x <= y`, or `not` one of those.
// - A `Build` has a `Part` for each field or element, in order.
// - A `Join` has any number of operands, and a `Part` among them has an emphasis for its value.
// - `Visits` with a value of `kEarlierVisits` does not count the visit that is going on.
namespace ff::paper {

inline constexpr Word kEarlierVisits = 1;

/// Conditions that are known to hold.
using Facts = std::vector<Expr>;

/// Is thrown at what would be a run-time error.
struct RunTimeFault {};

inline Expr numberOf(Word value) { return {.type = model::kInt, .value = value}; }
inline Expr truthOf(bool value) { return {.type = model::kBool, .value = value ? 1 : 0}; }
inline Expr linkTo(SectionId section) {
  return {.type = model::kSection, .value = static_cast<Word>(section + 1)};
}
inline bool isTrue(const Expr& expr) { return expr.isConstant() && expr.value != 0; }
/// Also for the number 0.
inline bool isFalse(const Expr& expr) { return expr.isConstant() && expr.value == 0; }

/// Wherever they were written.
bool areSame(const Expr& a, const Expr& b);
/// A constant, or a record or a list of constants.
bool isKnown(const Expr& expr);
/// The least and the most that a plain roll or a question can give, if they are known.
std::optional<std::pair<Word, Word>> rangeOf(const Expr& value);
void assume(Facts& facts, const Expr& condition);

/// A value that a loop meets if the condition holds.
struct Entry {
  Expr value;
  Expr isThere = truthOf(true);
};

class Simplifier {
 public:
  explicit Simplifier(model::Book& book) : book_(book) {}

  /// Its operands are simple already. Throws RunTimeFault.
  Expr reduce(Expr node) const;
  Expr make(model::Op op, model::TypeId type, std::vector<Expr> operands, Word value = 0) const {
    return reduce({.op = op, .type = type, .value = value, .operands = std::move(operands)});
  }

  Expr read(VariableId variable) const;
  Expr text(std::string_view words) const;
  Expr negation(Expr condition) const;
  Expr both(Expr a, Expr b) const;
  Expr either(Expr a, Expr b) const;
  Expr select(Expr condition, Expr yes, Expr no) const;
  Expr sum(Expr a, Expr b) const;
  Expr build(model::TypeId type, std::vector<Expr> parts) const;
  /// The fields or elements of a `Build`, or the fields of any record.
  std::vector<Expr> partsOf(const Expr& whole) const;

  /// What a list may hold, in order. Nothing if even that depends on the game.
  std::optional<std::vector<Entry>> entriesOf(const Expr& list) const;

  /// A choice among the values for all that an item or a member could be. Nothing if they are many.
  std::optional<Expr> byCases(const Expr& thing,
                              const std::function<Expr(const Expr&)>& valueFor) const;

  Expr given(const Expr& expr, const Facts& facts) const;
  Expr replace(const Expr& expr, const Expr& part, const Expr& replacement) const;

  /// As an insert shows it, if that is the same in every game.
  std::optional<std::string> shown(const Expr& expr) const;
  /// Those of a text's words that are.
  std::string knownWordsOf(const Expr& text) const;
  /// The least that a number can be, if there is a limit.
  std::optional<Word> lowestOf(const Expr& expr) const;

 private:
  // Arithmetic.cpp
  std::optional<Expr> workedIntoChoice(const Expr& node) const;
  Expr reduceSum(Expr node) const;
  Expr reduceComparison(Expr node) const;
  Expr atLeast(Expr number, std::int64_t bound) const;
  Expr equal(Expr a, Expr b) const;

  Expr reduceJunction(Expr node) const;
  Expr reduceChoice(Expr node) const;
  Expr reduceText(Expr node) const;
  Expr reduceWording(Expr node) const;
  Expr reduceFact(Expr node) const;
  std::optional<std::string> shownInTurn(const std::vector<Expr>& pieces,
                                         const std::string& between,
                                         const std::string& beforeLast) const;
  Expr reduceBuild(Expr node) const;
  Expr reduceLookUp(Expr node) const;
  Expr elementOf(const std::vector<Expr>& elements, const Expr& position) const;

  model::Book& book_;
};

}  // namespace ff::paper
