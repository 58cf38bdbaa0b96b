#include "compiler/backend/lower/WhenIndex.h"

#include "compiler/frontend/sema/Walk.h"

namespace ff::backend {

using namespace model;

StatePart entryOf(VariableId table, const Expr& itemOrSection) {
  return {table, itemOrSection.isConstant() ? itemOrSection.value : 0};
}

WhenIndex::WhenIndex(const model::Book& book) {
  for (Word when = 0; when < std::ssize(book.whens); ++when) addReads(book, when);
}

void WhenIndex::addReads(const model::Book& book, Word when) {
  std::set<RoutineId> called;
  std::vector<RoutineId> pending;
  const Walk walk{.onExpr = [&](const Expr& expr, const Expr* /*parent*/) {
    const auto readTable = [&](VariableId table) {
      readers_[expr.operands.empty() ? StatePart{table} : entryOf(table, expr.operands.front())]
          .insert(when);
    };
    const OpEffect effect = effectOf(expr.op);
    if (effect == OpEffect::ReadsInventory) readTable(kInventory);
    if (effect == OpEffect::ReadsVisits) readTable(kVisits);
    if (effect == OpEffect::Calls && called.insert(expr.value).second)
      pending.push_back(expr.value);
    if (effect != OpEffect::ReadsVariable || !book.variables[expr.value].isGlobal()) return;
    readers_[{static_cast<VariableId>(expr.value)}].insert(when);
    if (book.variables[expr.value].isShared) readers_[{StatePart::kAnyShared}].insert(when);
  }};
  for (walk(book.whens[when].condition); !pending.empty();) {
    const RoutineId routine = pending.back();
    pending.pop_back();
    walk(book.routines[routine].body);
  }
}

WhenSet WhenIndex::readersOf(const std::set<StatePart>& changes) const {
  WhenSet whens;
  const auto addBetween = [&](StatePart first, StatePart last) {
    for (auto each = readers_.lower_bound(first); each != readers_.upper_bound(last); ++each)
      whens.insert(each->second.begin(), each->second.end());
  };
  for (const auto [variable, entry] : changes) {
    addBetween({variable, 0}, {variable, entry == 0 ? std::numeric_limits<Word>::max() : 0});
    if (entry != 0) addBetween({variable, entry}, {variable, entry});
  }
  return whens;
}

}  // namespace ff::backend
