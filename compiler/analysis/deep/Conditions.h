#pragma once

#include <set>

#include "compiler/frontend/sema/Model.h"

namespace ff::analysis::deep {

/// What a condition can want and a statement can provide: an item or an enum's member, by its type
/// and value, or a global variable, by `kUnknown` and its id.
using Subject = std::pair<model::TypeId, Word>;

/// Nothing unless the expression is itself a subject.
std::optional<Subject> subjectOf(const model::Book& book, const model::Expr& expr);

/// What the author wrote in a guard, in a form that can be compared with other guards.
struct Condition {
  /// The parts that `and` joins. Equal parts have equal texts, but one that reads a local variable
  /// is like no other.
  std::vector<std::string> parts;
  /// Those that it names, but for any under `not` if it has several parts.
  std::set<Subject> subjects;
  bool hasNegation = false;
};

/// For each choice, action, `if` and `while` of a book, by the source offset of its guard.
std::map<std::uint32_t, Condition> conditionsOf(const model::Book& book);

}  // namespace ff::analysis::deep
