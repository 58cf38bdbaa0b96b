#include "compiler/publish/paper/plan/Wordings.h"

#include <algorithm>

namespace ff::paper {

std::vector<Expr> argumentsOfWording(const Expr& call, bool result) {
  std::vector<Expr> arguments(call.operands.size());
  for (const Expr& part : call.operands) arguments[part.value] = part.operands.front();
  if (call.type == model::kBool)
    arguments.push_back({.type = model::kBool, .value = result ? 1 : 0});
  return arguments;
}

Wordings::Wordings(const model::Book& book, EffectTable& effects) : book_(book), effects_(effects) {
  for (const model::PaperWording& wording : book.wordings) {
    if (wording.record != model::kUnknown) {
      byRecord_[wording.record] = wording.routine;
    } else {
      byProcedure_[wording.procedure] = wording.routine;
    }
  }
  for (const auto& [original, replacement] : book.overrides) {
    if (!book.routines[replacement].isInLibrary) overrides_.insert(replacement);
  }
  for (const model::When& when : book.whens) {
    const std::set<RoutineId>& calls = effects.ofCalling(when.body).calls;
    if (book.routines[when.body].isInLibrary) toldByWhens_.insert(calls.begin(), calls.end());
  }
  for (RoutineId copy = 0; copy < book.routines.size(); ++copy) {
    const auto found = byProcedure_.find(book.routines[copy].original.value_or(copy));
    if (found != byProcedure_.end()) byProcedure_.emplace(copy, RoutineId{found->second});
  }
}

std::optional<RoutineId> Wordings::of(RoutineId procedure) {
  const auto found = byProcedure_.find(procedure);
  if (found == byProcedure_.end() || spoilerOf(procedure)) return std::nullopt;
  return found->second;
}

std::optional<RoutineId> Wordings::ofRecord(model::TypeId record) const {
  const auto found = byRecord_.find(record);
  return found != byRecord_.end() ? std::optional(found->second) : std::nullopt;
}

std::optional<RoutineId> Wordings::spoilerOf(RoutineId procedure) {
  const auto isAuthors = [&](RoutineId each) {
    const auto found = byProcedure_.find(each);
    return found != byProcedure_.end() && !book_.routines[found->second].isInLibrary;
  };
  if (!byProcedure_.contains(procedure) || isAuthors(procedure)) return std::nullopt;
  const auto [entry, isNew] = spoilers_.try_emplace(procedure);
  std::optional<RoutineId>& spoiler = entry->second;
  if (!isNew) return spoiler;

  if (changesRules(procedure)) spoiler = procedure;
  for (const RoutineId callee : effects_.ofCalling(procedure).calls) {
    const bool isTold = toldByWhens_.contains(callee) || isAuthors(callee) ||
                        (effects_.ofCalling(byProcedure_.at(procedure)).calls.contains(callee) &&
                         !effects_.ofCalling(callee).hasMenu);
    if (!spoiler && !isTold && changesRules(callee)) spoiler = callee;
  }
  for (const VariableId parameter : book_.routines[procedure].parameters) {
    const std::optional<RoutineId>& given = book_.variables[parameter].procedure;
    if (!spoiler && given && !byProcedure_.contains(*given) && effects_.ofCalling(*given).hasMenu)
      spoiler = given;
  }
  return spoiler;
}

/// An override that only tells or asks the reader something is the same rule in other words.
bool Wordings::changesRules(RoutineId procedure) {
  if (!overrides_.contains(procedure)) return false;
  const Effects& effects = effects_.ofCalling(procedure);
  if (effects.changesGame()) return true;
  for (const auto& [original, replacement] : book_.overrides) {
    if (replacement == procedure && effects_.ofCalling(original).changesGame()) return true;
  }
  const model::TypeId result = book_.routines[procedure].result;
  return result != model::kNothing && result != model::kText && !effects.asks;
}

bool Wordings::isSilent(RoutineId procedure) {
  const std::optional<RoutineId> wording = of(procedure);
  if (!wording || book_.routines[procedure].result != model::kNothing) return false;
  const Effects& effects = effects_.ofCalling(procedure);
  return !effects.changesGame() && !effects.asks && effects_.ofCalling(*wording).isPure();
}

bool Wordings::isPureCall(RoutineId procedure) {
  if (!effects_.ofCalling(procedure).isPure()) return false;
  const std::optional<RoutineId> wording = of(procedure);
  const auto isShared = [&](VariableId parameter) {
    return book_.variables[parameter].kind == model::Variable::Kind::Reference;
  };
  return !wording || (effects_.ofCalling(*wording).isPure() &&
                      std::ranges::none_of(book_.routines[procedure].parameters, isShared));
}

}  // namespace ff::paper
