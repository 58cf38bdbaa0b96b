#include "compiler/publish/paper/layout/Compose.h"

#include <algorithm>
#include <functional>

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/layout/Spoilers.h"

namespace ff::paper {
namespace {

using Secrecy = Spoilers::Secrecy;

// The most prose, in bytes, that is printed after a condition rather than turned to.
constexpr std::size_t kProseAfterRoll = 130;
constexpr std::size_t kProseAfterOpenCondition = 900;

void appendSteps(Steps& steps, Steps more) { std::ranges::move(more, std::back_inserter(steps)); }

/// The lists of steps, in the arms of this one, that end in a turn and have nothing after them.
std::vector<Steps*> tailsOf(Step& step) {
  std::vector<Steps*> tails;
  if (std::holds_alternative<Puzzle>(step.node)) return tails;
  forEachArm(step, [&](Steps& arm) {
    if (arm.empty()) return;
    if (std::holds_alternative<Turn>(arm.back().node)) tails.push_back(&arm);
    std::ranges::move(tailsOf(arm.back()), std::back_inserter(tails));
  });
  return tails;
}

SectionId targetOf(const Steps* tail) { return std::get<Turn>(tail->back().node).section; }

class Composer {
 public:
  Composer(Edition& edition, EffectTable& effects)
      : edition_(edition),
        spoilers_(edition.book, effects),
        simple_(edition.book),
        blocks_(edition.sections.size()) {}

  void compose() {
    countTurns();
    edition_.opening.steps =
        inlined(edition_.opening.steps, [](const Steps& /*steps*/) { return true; });
    for (StandingRule& rule : edition_.rules) {
      rule.steps = inlined(rule.steps, [&](const Steps& steps) {
        const bool mayTell = rule.label || std::holds_alternative<End>(steps.back().node);
        return spoilers_.isBrief(steps, mayTell ? kProseAfterRoll : 0);
      });
    }

    std::vector<Steps> printed(blocks_.size());
    for (SectionId section = 0; edition_.isAuthored(section); ++section) {
      if (edition_.sections[section].isPrinted) pending_.push_back(section);
    }
    addTargets(edition_.opening.steps);
    for (const StandingRule& rule : edition_.rules) addTargets(rule.steps);
    while (!pending_.empty()) {
      const SectionId section = pending_.back();
      pending_.pop_back();
      if (printed[section].empty()) addTargets(printed[section] = wholeOf(section));
    }
    for (SectionId section = 0; section < printed.size(); ++section) {
      edition_.sections[section].isPrinted = !printed[section].empty();
      edition_.sections[section].steps = std::move(printed[section]);
    }
  }

 private:
  struct Block {
    std::size_t turnsToIt = 0;
    /// It must have a number: it is the author's, a puzzle's answer or the top of a loop.
    bool standsAlone = false;
    std::optional<Steps> core;
    std::optional<Steps> whole;
  };

  void countTurns() {
    forEachStep(edition_, [&](const Step& step) {
      forEachTurn(step, [&](SectionId target) {
        ++blocks_[target].turnsToIt;
        blocks_[target].standsAlone |= std::holds_alternative<Puzzle>(step.node);
      });
    });
    for (SectionId block = 0; block < blocks_.size(); ++block) {
      blocks_[block].standsAlone |= edition_.isAuthored(block);
      forEachStep(edition_.sections[block].steps, [&](const Step& step) {
        forEachTurn(step,
                    [&](SectionId target) { blocks_[target].standsAlone |= target <= block; });
      });
    }
  }

  void addTargets(const Steps& steps) {
    forEachStep(steps, [&](const Step& step) {
      forEachTurn(step, [&](SectionId target) { pending_.push_back(target); });
    });
  }

  bool isExclusive(SectionId block) const {
    return !blocks_[block].standsAlone && blocks_[block].turnsToIt == 1;
  }

  Steps inlined(const Steps& turn, const std::function<bool(const Steps&)>& fits) {
    const SectionId target = soleTurnOf(turn)->section;
    return isExclusive(target) && fits(wholeOf(target)) ? wholeOf(target) : turn;
  }

  /// The block, with those that only it leads to.
  const Steps& coreOf(SectionId block) {
    std::optional<Steps>& core = blocks_[block].core;
    if (core) return *core;
    Steps steps = edition_.sections[block].steps;
    Step& last = steps.back();
    if (const auto* turn = std::get_if<Turn>(&last.node);
        turn != nullptr && isExclusive(turn->section)) {
      const SectionId next = turn->section;
      steps.pop_back();
      appendSteps(steps, coreOf(next));
    } else if (std::holds_alternative<Cases>(last.node)) {
      composeCases(steps, edition_.isAuthored(block) && spoilers_.proseLengthOf(steps) == 0);
    } else if (std::holds_alternative<Options>(last.node)) {
      composeOptions(steps);
    } else if (auto* puzzle = std::get_if<Puzzle>(&last.node)) {
      gatherAnswers(*puzzle);
    }
    return *(core = std::move(steps));
  }

  /// Null unless the arm leads, alone, to a block that is one such step and nothing else.
  template <typename Node>
  const Node* bareAfter(const Steps& arm) const {
    const SectionId target = soleTurnOf(arm)->section;
    const Steps& steps = edition_.sections[target].steps;
    return isExclusive(target) && steps.size() == 1 ? std::get_if<Node>(&steps.front().node)
                                                    : nullptr;
  }

  void gatherAnswers(Puzzle& puzzle) const {
    // Two words can add up to the same.
    const auto isNew = [&](const Puzzle::Answer& answer) {
      return std::ranges::count(puzzle.answers, answer.number, &Puzzle::Answer::number) == 0;
    };
    for (const auto* next = bareAfter<Puzzle>(puzzle.otherwise);
         next != nullptr && areSame(next->number, puzzle.number) &&
         std::ranges::all_of(next->answers, isNew);
         next = bareAfter<Puzzle>(puzzle.otherwise)) {
      puzzle.answers.insert(puzzle.answers.end(), next->answers.begin(), next->answers.end());
      puzzle.otherwise = next->otherwise;
    }
  }

  std::size_t proseAllowedIn(const Steps& arm, Secrecy secrecy) const {
    const auto* turn = std::get_if<Turn>(&arm.back().node);
    if (secrecy == Secrecy::Secret || std::holds_alternative<End>(arm.back().node)) return 0;
    const bool onlyTells = std::all_of(arm.begin(), arm.end() - 1, [](const Step& step) {
      return std::holds_alternative<Tell>(step.node);
    });
    const bool rejoins = turn != nullptr && !edition_.isAuthored(turn->section);
    if (secrecy == Secrecy::Open && onlyTells && (rejoins || arm.size() == 2))
      return rejoins ? kProseAfterOpenCondition : kProseAfterRoll * 3;
    return kProseAfterRoll;
  }

  void composeCases(Steps& steps, bool isAllThereIs) {
    std::vector<Case>& cases = std::get<Cases>(steps.back().node).cases;
    while (const auto* next = bareAfter<Cases>(cases.back().steps)) {
      cases.pop_back();
      cases.insert(cases.end(), next->cases.begin(), next->cases.end());
    }
    Secrecy secrecy = Secrecy::Open;
    for (Case& each : cases) {
      if (each.condition) secrecy = std::max(secrecy, spoilers_.secrecyOf(*each.condition));
      const SectionId target = soleTurnOf(each.steps)->section;
      if (!isExclusive(target)) continue;
      const Steps& arm = coreOf(target);
      const bool isHarmless =
          cases.size() == 2 && each.condition && spoilers_.onlyUndo(*each.condition, arm);
      if (spoilers_.isBrief(arm, proseAllowedIn(arm, isHarmless ? Secrecy::Chance : secrecy)))
        each.steps = arm;
    }
    if (rejoin(steps)) return;

    // What the author wrote below the `if`, rather than under it, can follow on the page.
    const Turn* last = soleTurnOf(cases.back().steps);
    if (last == nullptr || !isExclusive(last->section)) return;
    const SectionId rest = last->section;
    const bool isBelow =
        !edition_.sections[rest].isGuarded && (secrecy != Secrecy::Chance || isAllThereIs);
    const bool hasNoStory = spoilers_.proseLengthOf(coreOf(rest)) == 0;
    if (isBelow || hasNoStory) fallInto(steps, {&cases.back().steps}, coreOf(rest));
  }

  void composeOptions(Steps& steps) {
    auto& menu = std::get<Options>(steps.back().node);
    const auto inlineIfBrief = [&](Steps& arm, const Option* option) {
      const SectionId target = soleTurnOf(arm)->section;
      if (!isExclusive(target) || !spoilers_.isBrief(coreOf(target), 0)) return;
      if (option == nullptr || !spoilers_.giveAway(*option, coreOf(target))) arm = coreOf(target);
    };
    for (Option& option : menu.options) inlineIfBrief(option.steps, &option);
    if (menu.otherwise) inlineIfBrief(*menu.otherwise, nullptr);
    rejoin(steps);
  }

  /// Where the arms of the last step come together again, the section goes on.
  bool rejoin(Steps& steps) {
    const std::vector<Steps*> tails = tailsOf(steps.back());
    std::map<SectionId, std::vector<Steps*>> byTarget;
    for (Steps* tail : tails) byTarget[targetOf(tail)].push_back(tail);
    const bool isMenu = std::holds_alternative<Options>(steps.back().node);
    for (const auto& [target, meeting] : byTarget) {
      const bool isAll = byTarget.size() == 1;
      const bool isOnlyWayIn =
          !blocks_[target].standsAlone && meeting.size() == blocks_[target].turnsToIt;
      const bool allAct =
          std::ranges::count_if(meeting, [](const Steps* tail) { return tail->size() == 1; }) * 4 <
          std::ssize(meeting);
      const bool canRejoin = isMenu ? isAll && (isOnlyWayIn || allAct) : isAll || isOnlyWayIn;
      if (meeting.size() < 2 || !canRejoin) continue;
      fallInto(steps, meeting, isOnlyWayIn ? coreOf(target) : Steps{meeting.front()->back()});
      return true;
    }
    return false;
  }

  /// The tails, which are in the last step, lose their turns and go on to `rest` instead.
  void fallInto(Steps& steps, const std::vector<Steps*>& tails, Steps rest) const {
    for (Steps* tail : tails) tail->pop_back();
    dropEmptyArms(steps.back());
    appendSteps(steps, std::move(rest));
  }

  void dropEmptyArms(Step& step) const {
    forEachArm(step, [&](Steps& arm) {
      if (!arm.empty()) dropEmptyArms(arm.back());
    });
    auto* chain = std::get_if<Cases>(&step.node);
    if (chain == nullptr) return;
    std::vector<Case>& cases = chain->cases;
    if (cases.size() == 2 && cases.front().steps.empty() && !cases.back().condition) {
      cases = {{simple_.negation(*cases.front().condition), std::move(cases.back().steps)}};
    } else if (!cases.back().condition && cases.back().steps.empty()) {
      cases.pop_back();
    }
  }

  bool canBeCopied(SectionId block) {
    return !blocks_[block].standsAlone && !isExclusive(block) && spoilers_.isLight(wholeOf(block));
  }

  /// Its core, with a copy of what follows if that would be a very short section.
  const Steps& wholeOf(SectionId block) {
    std::optional<Steps>& whole = blocks_[block].whole;
    if (whole) return *whole;
    Steps steps = coreOf(block);
    std::vector<Steps*> tails = tailsOf(steps.back());
    if (const auto* turn = std::get_if<Turn>(&steps.back().node);
        turn != nullptr && canBeCopied(turn->section)) {
      const SectionId next = turn->section;
      steps.pop_back();
      appendSteps(steps, wholeOf(next));
    } else if (std::holds_alternative<Cases>(steps.back().node)) {
      const auto copied = std::ranges::find_if(
          tails, [&](const Steps* tail) { return canBeCopied(targetOf(tail)); });
      if (copied != tails.end()) {
        const SectionId next = targetOf(*copied);
        std::erase_if(tails, [&](const Steps* tail) { return targetOf(tail) != next; });
        fallInto(steps, tails, wholeOf(next));
      }
    }
    return *(whole = std::move(steps));
  }

  Edition& edition_;
  Spoilers spoilers_;
  Simplifier simple_;
  std::vector<Block> blocks_;
  std::vector<SectionId> pending_;
};

}  // namespace

void composeSections(Edition& edition, EffectTable& effects) {
  Composer(edition, effects).compose();
}

}  // namespace ff::paper
