#pragma once

#include <map>
#include <set>

#include "compiler/frontend/sema/Model.h"

namespace ff::backend {

/// A part of the state that a statement changes, or that the condition of a `when` reads.
struct StatePart {
  /// In place of a variable: any that a `ref` may point to.
  static constexpr model::VariableId kAnyShared = ~model::VariableId{0};

  model::VariableId variable = 0;
  /// For the inventory an item, and for the visits a section. 0 stands for any.
  Word entry = 0;

  auto operator<=>(const StatePart&) const = default;
};

/// The count of an item, or of the visits to a section.
StatePart entryOf(model::VariableId table, const model::Expr& itemOrSection);

/// Indexes into the book's `when`s.
using WhenSet = std::set<Word>;

/// Says which `when`s a change can trigger.
class WhenIndex {
 public:
  explicit WhenIndex(const model::Book& book);

  WhenSet readersOf(const std::set<StatePart>& changes) const;

 private:
  void addReads(const model::Book& book, Word when);

  std::map<StatePart, WhenSet> readers_;
};

}  // namespace ff::backend
