#pragma once

#include "compiler/publish/paper/plan/Effects.h"

namespace ff::paper {

/// Those of a `Follow`'s call, by parameter, and then `result` if it gives a bool.
std::vector<Expr> argumentsOfWording(const Expr& call, bool result);

/// Knows which procedures say how they read on paper. The others are spelled out step by step.
class Wordings {
 public:
  Wordings(const model::Book& book, EffectTable& effects);

  /// A library's wording is no longer true of a procedure whose rules the book has overridden.
  std::optional<RoutineId> of(RoutineId procedure);
  std::optional<RoutineId> ofRecord(model::TypeId record) const;
  /// That for which a library's wording of the procedure has been set aside: an override, or a
  /// procedure with a menu that it has been given.
  std::optional<RoutineId> spoilerOf(RoutineId procedure);
  /// It only tells the screen what has happened, and on paper it says nothing.
  bool isSilent(RoutineId procedure);
  /// Whether the call only works out a value, and needs no step.
  bool isPureCall(RoutineId procedure);
  /// Whether the book has put it in the place of a library's.
  bool isOverride(RoutineId procedure) const { return overrides_.contains(procedure); }

 private:
  bool changesRules(RoutineId procedure);

  const model::Book& book_;
  EffectTable& effects_;
  std::unordered_map<RoutineId, RoutineId> byProcedure_;
  std::unordered_map<model::TypeId, RoutineId> byRecord_;
  std::unordered_map<RoutineId, std::optional<RoutineId>> spoilers_;
  std::set<RoutineId> overrides_;
  /// What a library's `when` calls is told among the rules, whoever else calls it.
  std::set<RoutineId> toldByWhens_;
};

}  // namespace ff::paper
