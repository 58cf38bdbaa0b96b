#include "compiler/frontend/fightscript/Lints.h"

#include <fmt/format.h>

#include <map>

#include "compiler/frontend/source/Speller.h"

namespace ff::fight {
namespace {

using namespace arena;
using Reachability = Expansion::Reachability;

/// Finding a note's column means counting along its line again, and a line can be very long.
constexpr int kMostNotes = 100;

bool needsTarget(const ActionLine& line, Character character) {
  if (line.action == Action::Cast && !castNeedsDirection(character)) return false;
  return line.action == Action::Step || line.aim == Direction::Toward ||
         line.aim == Direction::Away;
}

/// How far away the target of a blow can be. Nothing for what is no blow at a target.
std::optional<Word> reachOf(const ActionLine& line, Character character) {
  const bool isCast = line.action == Action::Cast;
  if (isCast && character == Character::Goat) return 1;
  if (line.aim != Direction::Toward) return std::nullopt;
  if (line.action == Action::Attack || line.action == Action::Push) return 1;
  if (isCast && character == Character::Lancer) return kLungeSlide + 1;
  if (isCast && character == Character::Sin) return kLeechReach;
  if (isCast && character == Character::Pest) return kLongestSide;
  return std::nullopt;
}

class ScriptLinter {
 public:
  ScriptLinter(const Rules& rules, Diagnostics& diagnostics)
      : rules_(rules), diagnostics_(diagnostics) {}

  void lintConditions() {
    // By position, each condition's most useful expansion.
    std::map<std::uint32_t, const Expansion*> best;
    for (const Expansion& expansion : rules_.expansions) {
      const Expansion*& held = best[expansion.condition->range.begin];
      if (held == nullptr || expansion.reachability > held->reachability) held = &expansion;
    }
    for (const auto& [position, expansion] : best) {
      if (expansion->reachability == Reachability::Impossible) reportImpossible(*expansion);
      if (expansion->reachability == Reachability::Shadowed) reportShadowed(*expansion);
    }
  }

  void lintReach() {
    // By position, each line's live expansion with the nearest target.
    std::map<std::uint32_t, const Expansion*> nearest;
    for (const Expansion& expansion : rules_.expansions) {
      if (expansion.reachability != Reachability::Live) continue;
      const Expansion*& held = nearest[expansion.line->range.begin];
      // The `DEFAULT` trigger comes last, and has no target at all.
      if (held == nullptr ||
          (expansion.trigger == Trigger::Sight && expansion.nearestTarget < held->nearestTarget))
        held = &expansion;
    }
    for (const auto& [position, expansion] : nearest) {
      for (const ActionLine& action : expansion->line->children) lintReach(action, *expansion);
    }
  }

  void lintIdleness(SourceRange start) {
    const auto fallback = std::ranges::find_if(rules_.expansions, [](const Expansion& expansion) {
      return expansion.trigger == Trigger::Default && expansion.reachability == Reachability::Live;
    });
    const auto isIdle = [&](const ActionLine& line) {
      return line.action == Action::Wait || needsTarget(line, rules_.character);
    };
    if (fallback == rules_.expansions.end()) {
      diagnostics_.report(Code::IdleScript, start,
                          "this fighter only waits when it sees nothing; add `DEFAULT` as a "
                          "trigger, an event and a condition, with an action such as `MOVE ANY`");
    } else if (std::ranges::all_of(fallback->line->children, isIdle)) {
      diagnostics_.report(Code::IdleScript, fallback->line->children.front().range,
                          "this fighter stays where it is when it sees nothing; add an action "
                          "that needs no target, such as `MOVE ANY`");
    }
  }

 private:
  void reportShadowed(const Expansion& expansion) {
    Diagnostic& shadowed =
        diagnostics_.report(Code::ShadowedRule, expansion.condition->range,
                            "this rule is never used, since an earlier one always matches first; "
                            "move it up, or remove it");
    if (++shadowedCount_ <= kMostNotes)
      shadowed.addNote(expansion.shadowedBy, "this is tried first");
  }

  void reportImpossible(const Expansion& expansion) {
    const auto& [range, tests] = *expansion.condition;
    if (expansion.trigger == Trigger::Default) {
      diagnostics_.report(Code::ImpossibleCondition, range,
                          "this never holds, since the `DEFAULT` trigger has no target; move it "
                          "under `SIGHT`, or make its event and its condition `DEFAULT`");
      return;
    }
    const auto culprit = std::ranges::find_if(
        tests, [&](const Test& test) { return !canHold({test}, expansion.event); });
    if (culprit == tests.end()) {
      diagnostics_.report(Code::ImpossibleCondition, range,
                          "these conditions never hold for one and the same target; join them with "
                          "`|`, or remove one");
    } else {
      reportImpossible(*culprit, expansion.event);
    }
  }

  void reportImpossible(const Test& test, Event event) {
    if (test.subject == Test::Subject::Distance) {
      diagnostics_.report(Code::ImpossibleCondition, test.argument,
                          "no stage is long enough for this; write a distance from 1 to {}",
                          kLongestSide - 1);
    } else if (test.subject == Test::Subject::Direction) {
      diagnostics_.report(
          Code::ImpossibleCondition, test.argument,
          "a crate is never heading anywhere; write `UP`, `RIGHT`, `DOWN` or `LEFT`");
    } else {
      const std::vector<std::string_view>& names = namesOnceUnder(event);
      diagnostics_
          .report(Code::ImpossibleCondition, test.argument, "nothing under `{}` has this name",
                  nameOf(event))
          .suggest(Speller(test.name).considerAll(names).guess(),
                   fmt::format("the names are `{}`", fmt::join(names, "`, `")));
    }
  }

  const std::vector<std::string_view>& namesOnceUnder(Event event) {
    const auto [entry, isNew] = names_.try_emplace(event);
    if (isNew) entry->second = namesUnder(event);
    return entry->second;
  }

  void lintReach(const ActionLine& action, const Expansion& expansion) {
    const std::optional<Word> reach = reachOf(action, rules_.character);
    if (!reach) return;
    if (expansion.trigger == Trigger::Default && needsTarget(action, rules_.character)) {
      diagnostics_.report(Code::OutOfReach, action.range,
                          "this strikes nothing, since the `DEFAULT` trigger has no target; move "
                          "it under `SIGHT`, or give it a direction such as `ANY`");
    } else if (expansion.nearestTarget > *reach) {
      diagnostics_
          .report(Code::OutOfReach, action.range,
                  "this reaches {} {}, and its target is always at least {} away; move closer "
                  "here, and strike under `DISTANCE IS {}`",
                  *reach, *reach == 1 ? "tile" : "tiles", expansion.nearestTarget, *reach)
          .addNote(expansion.condition->range, "the target is chosen here");
    }
  }

  const Rules& rules_;
  Diagnostics& diagnostics_;
  std::map<Event, std::vector<std::string_view>> names_;
  int shadowedCount_ = 0;
};

}  // namespace

void lintScript(const Script& script, const Rules& rules, SourceRange start,
                Diagnostics& diagnostics) {
  ScriptLinter linter(rules, diagnostics);
  linter.lintConditions();
  // A line that was left out may have chosen the character, or have been the last resort.
  if (script.isDamaged) return;
  linter.lintReach();
  linter.lintIdleness(start);
}

}  // namespace ff::fight
