// The script                            becomes, in effect,
//
//   SIGHT                                 ~ def pest(bout: Bout) -> Order
//     FIGHTER                                 ~ let sights = look_around(bout)
//       NAME IS SIN | DISTANCE IS 1           ~ let cycle = bout.fighters[next_fighter(bout)].cycle
//         ATTACK                              ~ let target = find_target(sights, Sighting(…SIN…))
//         MOVE AWAY                           ~ if target != NOWHERE
//                                                 ~ return actions(1, target, cycle)
//                                             …the same for DISTANCE IS 1, as rule 2…
//                                             ~ return Order()
//
// where `actions` is one procedure for the two action lines, which all of their rules share.

#include "compiler/frontend/fightscript/Translate.h"

#include <fmt/core.h>

#include <set>

namespace ff::fight {
namespace {

using ast::ExprPtr;
using ast::Operator;

// The `_` keeps a script with no rules from being told that these are never used.
constexpr const char* kSights = "_sights";
constexpr const char* kCycle = "_cycle";
constexpr const char* kTarget = "_target";

/// The member of one of the library's enums. Each has its own word for none.
ExprPtr memberFor(const AstBuilder& at, auto term, std::string_view none) {
  return at.name(std::string(nameOf(term).empty() ? none : nameOf(term)));
}

ExprPtr direction(const AstBuilder& at, arena::Direction way) {
  return memberFor(at, way, "NOWHERE");
}

ast::Statement giveBack(const AstBuilder& at, ExprPtr value) {
  return at.statement(ast::Return{std::move(value)});
}

class RuleTranslator {
 public:
  RuleTranslator(const std::string& name, const Sources& sources)
      : name_(name), sources_(sources) {}

  std::vector<ast::Declaration> translate(const Rules& rules, SourceRange start) && {
    const AstBuilder at(start);
    ast::Block body =
        blockOf(at.let(kSights, at.call("look_around", at.name("bout"))),
                at.let(kCycle, cycleOfNextFighter(start)), at.let(kTarget, at.name("NOWHERE")));
    ExprPtr lastResort = at.call("Order");
    for (const Expansion& expansion : rules.expansions) {
      if (expansion.reachability != Expansion::Reachability::Live) continue;
      if (expansion.trigger == Trigger::Sight) append(body, tryRule(expansion));
      if (expansion.trigger == Trigger::Default) lastResort = follow(expansion);
    }
    append(body, giveBack(at, std::move(lastResort)));
    procedures_.push_back(procedureAt(start, name_, {{"bout", "Bout"}}, "Order", std::move(body)));
    return std::move(procedures_);
  }

 private:
  static ExprPtr cycleOfNextFighter(SourceRange range) {
    const AstBuilder at(range);
    ExprPtr fighters = ast::makeExpr(range, ast::Member{at.name("bout"), {"fighters", range}});
    ExprPtr fighter = ast::makeExpr(
        range, ast::Index{std::move(fighters), at.call("next_fighter", at.name("bout"))});
    return ast::makeExpr(range, ast::Member{std::move(fighter), {"cycle", range}});
  }

  ast::Block tryRule(const Expansion& expansion) {
    const AstBuilder at(expansion.condition->range);
    const arena::Sighting pattern = patternOf(expansion);
    ExprPtr wanted =
        at.call("Sighting", memberFor(at, pattern.kind, "ANYTHING"),
                memberFor(at, pattern.character, "NOBODY"), at.number(pattern.distance),
                direction(at, pattern.direction), direction(at, pattern.heading));
    return blockOf(at.assign(kTarget, at.call("find_target", at.name(kSights), std::move(wanted))),
                   at.branch(at.binary(at.name(kTarget), Operator::NotEqual, at.name("NOWHERE")),
                             blockOf(giveBack(at, follow(expansion)))));
  }

  /// Each expansion has a number of its own, so that a change of rule restarts a shared cycle.
  ExprPtr follow(const Expansion& expansion) {
    const ConditionLine& line = *expansion.line;
    const std::string actions =
        fmt::format("{}, line {}", name_, sources_.lineAt(line.range.begin));
    if (translated_.insert(&line).second) addActions(line, actions);
    const AstBuilder at(expansion.condition->range);
    return at.call(actions, at.number(++ruleCount_), at.name(kTarget), at.name(kCycle));
  }

  void addActions(const ConditionLine& line, const std::string& name) {
    ast::Block body;
    for (Word step = 1; step < std::ssize(line.children); ++step) {
      const AstBuilder at(line.children[step].range);
      append(body, at.branch(at.binary(at.name(kCycle), Operator::Equal, cycleAt(at, step)),
                             blockOf(order(line, step))));
    }
    append(body, order(line, 0));
    procedures_.push_back(procedureAt(
        line.range, name, {{"rule", "int"}, {kTarget, "Direction"}, {kCycle, "ActionCycle"}},
        "Order", std::move(body)));
  }

  ast::Statement order(const ConditionLine& line, Word step) const {
    const ActionLine& action = line.children[step];
    const AstBuilder at(action.range);
    const auto nextStep = static_cast<Word>((step + 1) % std::ssize(line.children));
    return giveBack(at,
                    at.call("Order", memberFor(at, action.action.value_or(arena::Action::Wait), ""),
                            direction(at, action.aim), at.name(kTarget),
                            at.number(sources_.lineAt(action.range.begin)), cycleAt(at, nextStep)));
  }

  /// Being at the start of one rule is the same as being at the start of any.
  static ExprPtr cycleAt(const AstBuilder& at, Word step) {
    return at.call("ActionCycle", step == 0 ? at.number(0) : at.name("rule"), at.number(step));
  }

  const std::string& name_;
  const Sources& sources_;
  std::vector<ast::Declaration> procedures_;
  std::set<const ConditionLine*> translated_;
  Word ruleCount_ = 0;
};

}  // namespace

std::vector<ast::Declaration> translateRules(const Rules& rules, const std::string& name,
                                             SourceRange start, const Sources& sources) {
  return RuleTranslator(name, sources).translate(rules, start);
}

ast::Declaration procedureAt(SourceRange range, std::string name,
                             const std::vector<Parameter>& parameters, std::string result,
                             ast::Block body) {
  const auto typeNamed = [&](std::string type) {
    return std::make_unique<ast::Type>(ast::Type{{std::move(type), range}});
  };
  ast::Procedure procedure{
      {std::move(name), range}, {}, typeNamed(std::move(result)), std::move(body)};
  for (const auto& [parameter, type] : parameters)
    procedure.parameters.push_back({{parameter, range}, typeNamed(type)});
  return {range, std::move(procedure)};
}

}  // namespace ff::fight
