#include "compiler/publish/paper/layout/Spoilers.h"

#include <algorithm>

#include "compiler/publish/paper/StepWalk.h"

namespace ff::paper {

using model::Op;

Spoilers::Secrecy Spoilers::secrecyOf(const Expr& condition) const {
  Secrecy secrecy = Secrecy::Open;
  if (condition.op == Op::And || condition.op == Op::Or || condition.op == Op::Not) {
    for (const Expr& operand : condition.operands) secrecy = std::max(secrecy, secrecyOf(operand));
    return secrecy;
  }
  const Cells reads = effects_.of(condition).reads;
  for (const Cell cell : reads.all()) {
    using enum model::Variable::Kind;
    const model::Variable& variable = book_.variables[cell.variable];
    // What comes of a roll tells nothing of that which is added to it.
    if (!variable.isGlobal()) return Secrecy::Chance;
    if (variable.kind == Stat || variable.kind == Initial) {
      secrecy = std::max(secrecy, variable.type == model::kInt ? Secrecy::Open : Secrecy::Chance);
    } else if (cell.variable != model::kVisits) {
      secrecy = Secrecy::Secret;
    }
  }
  return secrecy;
}

bool Spoilers::onlyUndo(const Expr& condition, const Steps& steps) const {
  const auto* change = std::get_if<Change>(&steps.front().node);
  return change != nullptr && change->kind == Change::Kind::Append &&
         areSame(condition, simple_.negation(simple_.make(Op::Contains, model::kBool,
                                                          {change->place, change->amount})));
}

std::size_t Spoilers::proseLengthOf(const Steps& steps) const {
  std::size_t length = 0;
  forEachStep(steps, [&](const Step& step) {
    if (const auto* tell = std::get_if<Tell>(&step.node))
      length += 1 + simple_.knownWordsOf(tell->text).size();
    if (const auto* end = std::get_if<End>(&step.node))
      length += simple_.knownWordsOf(end->summary).size();
  });
  return length;
}

/// As a fight does its foes, or a shop its wares.
bool Spoilers::setsOut(const Follow& follow) const {
  return findPart(follow.call, [&](const Expr& part) {
           const model::Type& type = book_.types[part.type];
           return type.kind == model::TypeKind::Record || type.isList();
         }) != nullptr;
}

bool Spoilers::isBrief(const Steps& steps, std::size_t proseLength, int depth) const {
  constexpr std::size_t kMostSteps = 6;
  const auto fits = Overloaded{
      [](const Tell& tell) { return tell.layout == Layout::Prose; },
      [&](const Note& note) {
        return book_.types[note.value.type].isScalar() && note.value.op != Op::AskNumber &&
               note.value.op != Op::AskText;
      },
      [&](const Follow& follow) { return !setsOut(follow); },
      [&](const Cases& cases) {
        return depth == 0 && cases.cases.size() <= 3 && proseLengthOf(steps) == 0 &&
               std::ranges::all_of(cases.cases,
                                   [&](const Case& each) { return isBrief(each.steps, 0, 1); });
      },
      [](const OneOf<Options, Puzzle> auto& /*step*/) { return false; },
      [](const Change& change) { return change.kind != Change::Kind::Pick; },
      [](const OneOf<Turn, TurnToNoted, End, GoBack, Fault> auto& /*step*/) { return true; }};
  return steps.size() <= kMostSteps &&
         std::ranges::all_of(steps,
                             [&](const Step& step) { return std::visit(fits, step.node); }) &&
         proseLengthOf(steps) <= proseLength;
}

/// Nothing for a step that reveals nothing in any case.
std::optional<bool> Spoilers::isToldBy(const Option& option, const Step& step) const {
  const std::string label = simple_.knownWordsOf(option.label);
  const auto isNamed = [&](const Expr& part) {
    const bool isName =
        part.type == model::kItem || book_.types[part.type].kind == model::TypeKind::Enum;
    return part.isConstant() && isName && label.find(*simple_.shown(part)) != std::string::npos;
  };
  const Cells tested = effects_.of(option.condition).reads;
  if (const auto* follow = std::get_if<Follow>(&step.node)) {
    const Effects effects = effects_.of(follow->call);
    return (follow->result && effects.rolls) || tested.touches(effects.writes) ||
           findPart(follow->call, isNamed) != nullptr;
  }
  const auto* change = std::get_if<Change>(&step.node);
  if (change == nullptr) return std::nullopt;
  const Cell cell = *cellOf(change->place);
  if (cell.variable != model::kInventory &&
      book_.variables[cell.variable].kind != model::Variable::Kind::Stat)
    return std::nullopt;
  const bool isPrice = change->amount.isConstant() && change->place.op != Op::Count &&
                       label.find(*simple_.shown(change->amount)) != std::string::npos;
  return tested.touches(cell) || isPrice || findPart(change->place, isNamed) != nullptr;
}

/// A choice that names its price may as well name what that buys.
bool Spoilers::giveAway(const Option& option, const Steps& steps) const {
  std::optional<bool> isTold;
  forEachStep(steps, [&](const Step& step) {
    if (!isTold) isTold = isToldBy(option, step);
    if (std::holds_alternative<End>(step.node) && (!isTold || &step == &steps.back()))
      isTold = false;
  });
  return !isTold.value_or(true);
}

bool Spoilers::isLight(const Steps& steps) const {
  constexpr std::size_t kMostSteps = 16;
  constexpr std::size_t kMostProse = 240;
  const auto canRepeat = Overloaded{
      [](const Tell& tell) { return tell.layout != Layout::Picture; },
      [&](const Follow& follow) { return !setsOut(follow); },
      [](const Options& menu) {
        return menu.options.size() <= 4 &&
               std::ranges::none_of(menu.options,
                                    [](const Option& each) { return each.once.has_value(); });
      },
      [](const End& end) { return end.outcome != Outcome::Win; },
      [](const Puzzle& /*puzzle*/) { return false; },
      [](const OneOf<Change, Note, Cases, Turn, TurnToNoted, GoBack, Fault> auto&) {
        return true;
      }};
  std::size_t count = 0;
  bool isRepeatable = true;
  forEachStep(steps, [&](const Step& step) {
    ++count;
    isRepeatable = isRepeatable && std::visit(canRepeat, step.node);
  });
  return isRepeatable && count <= kMostSteps && proseLengthOf(steps) <= kMostProse;
}

}  // namespace ff::paper
