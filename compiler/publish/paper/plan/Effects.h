#pragma once

#include <set>
#include <span>
#include <unordered_map>

#include "compiler/publish/paper/Edition.h"

namespace ff::paper {

/// A variable, one of its fields, or one item of the inventory.
struct Cell {
  static constexpr Word kWhole = -1;

  VariableId variable = 0;
  /// A field's offset, or an item.
  Word part = kWhole;

  auto operator<=>(const Cell&) const = default;
};

/// That in which a place, or an item's count, lies.
std::optional<Cell> cellOf(const Expr& place);

class Cells {
 public:
  void add(Cell cell) { all_.insert(cell); }
  void add(const Cells& more) { all_.insert(more.all_.begin(), more.all_.end()); }
  bool touches(Cell cell) const;
  bool touches(const Cells& others) const;
  const std::set<Cell>& all() const { return all_; }
  bool empty() const { return all_.empty(); }

 private:
  std::set<Cell> all_;
};

/// All that some code might do, with what it calls.
struct Effects {
  Cells reads;
  Cells writes;
  std::set<RoutineId> calls;
  /// The sections that it names.
  std::set<SectionId> sections;
  bool rolls = false;
  bool talks = false;
  bool asks = false;
  bool leaves = false;
  /// Or takes anything but what a variable holds.
  bool gives = false;
  /// In the code itself, where it may offer actions, rather than in what it calls.
  bool hasMenu = false;
  /// Likewise: it has a `return`, a `break` or a `continue`.
  bool skips = false;
  /// Likewise: it has a `while`.
  bool repeats = false;

  bool changesGame() const { return !writes.empty() || rolls || leaves; }
  bool isPure() const { return !changesGame() && !talks && !asks; }
};

class EffectTable {
 public:
  explicit EffectTable(const model::Book& book) : book_(book) {}

  /// What its callers can tell. Of its own variables, only `ref` parameters are in it.
  const Effects& ofCalling(RoutineId routine);
  Effects of(std::span<const model::Statement> statements);
  Effects of(const Expr& expr);

 private:
  void note(const model::Statement& statement, Effects& effects);
  void note(const Expr& expr, Effects& effects);
  void noteCall(const Expr& call, Effects& effects);

  const model::Book& book_;
  std::unordered_map<RoutineId, Effects> known_;
  std::size_t depth_ = 0;
};

}  // namespace ff::paper
