#include "compiler/publish/paper/layout/Tidy.h"

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/plan/Simplifier.h"

namespace ff::paper {

using model::Op;
using Kind = model::Variable::Kind;

namespace {

class Tidier {
 public:
  Tidier(Edition& edition, EffectTable& effects) : edition_(edition), effects_(effects) {}

  /// False once there is nothing more to do.
  bool runOnce() {
    hasChanged_ = false;
    // Most turns lead to later blocks, which are then tidy already.
    for (SectionId block = edition_.sections.size(); block-- > 0;) {
      if (Steps& steps = edition_.sections[block].steps; !steps.empty()) shorten(steps.back());
    }
    clearUnreachable();
    dropDeadValues();
    return hasChanged_;
  }

 private:
  const Steps& stepsAfter(const Steps& arm) const {
    return edition_.sections[soleTurnOf(arm)->section].steps;
  }

  bool isFault(const Steps& arm) const {
    const Steps& steps = stepsAfter(arm);
    return !edition_.isAuthored(soleTurnOf(arm)->section) && steps.size() == 1 &&
           std::holds_alternative<Fault>(steps.front().node);
  }

  /// One step at a time, and never backwards, so that a loop of bare turns cannot hold it.
  void thread(Turn& turn) {
    if (edition_.isAuthored(turn.section)) return;
    const Turn* next = soleTurnOf(edition_.sections[turn.section].steps);
    if (next == nullptr || next->section == turn.section) return;
    if (!edition_.isAuthored(next->section) && next->section < turn.section &&
        soleTurnOf(edition_.sections[next->section].steps) != nullptr)
      return;
    turn.section = next->section;
    hasChanged_ = true;
  }

  void shorten(Step& last) {
    if (auto* turn = std::get_if<Turn>(&last.node)) return thread(*turn);
    forEachArm(last, [&](Steps& arm) { thread(std::get<Turn>(arm.front().node)); });
    if (auto* menu = std::get_if<Options>(&last.node);
        menu != nullptr && menu->otherwise && isFault(*menu->otherwise))
      menu->otherwise.reset();

    const auto* cases = std::get_if<Cases>(&last.node);
    if (cases == nullptr) return;
    const Steps& yes = cases->cases.front().steps;
    const Steps& no = cases->cases.back().steps;
    if (!isFault(yes) && !isFault(no) && soleTurnOf(yes)->section != soleTurnOf(no)->section)
      return;
    last.node = Turn(*soleTurnOf(isFault(yes) ? no : yes));
    hasChanged_ = true;
  }

  void clearUnreachable() {
    std::vector<bool> isReached(edition_.sections.size());
    std::vector<SectionId> pending;
    const auto addTurns = [&](const Steps& steps) {
      forEachStep(steps, [&](const Step& step) {
        forEachTurn(step, [&](SectionId section) { pending.push_back(section); });
      });
    };
    for (SectionId section = 0; edition_.isAuthored(section); ++section) {
      if (edition_.sections[section].isPrinted) pending.push_back(section);
    }
    addTurns(edition_.opening.steps);
    for (const StandingRule& rule : edition_.rules) addTurns(rule.steps);
    while (!pending.empty()) {
      const SectionId block = pending.back();
      pending.pop_back();
      if (!isReached[block]) addTurns(edition_.sections[block].steps);
      isReached[block] = true;
    }
    for (SectionId block = 0; block < isReached.size(); ++block) {
      if (!isReached[block]) edition_.sections[block].steps.clear();
    }
  }

  void dropDeadValues() {
    Cells live;
    forEachValue(edition_, [&](const Expr& value) {
      if (!value.isConstant()) live.add(effects_.of(value).reads);
    });
    forEachStep(edition_, [&](const Step& step) {
      const auto* change = std::get_if<Change>(&step.node);
      const std::optional<Cell> cell = change != nullptr ? cellOf(change->place) : std::nullopt;
      if (cell && isOnSheet(*change, cell->variable, live)) live.add(*cell);
    });
    const auto isDead = [&](Step& step) {
      if (const auto* change = std::get_if<Change>(&step.node))
        return !live.touches(*cellOf(change->place));
      if (auto* follow = std::get_if<Follow>(&step.node);
          follow != nullptr && follow->result && !live.touches(Cell{*follow->result}))
        follow->result.reset();
      const auto* note = std::get_if<Note>(&step.node);
      return note != nullptr && !live.touches(Cell{note->variable}) &&
             note->value.op != Op::AskText && note->value.op != Op::AskNumber;
    };
    for (Section& block : edition_.sections) hasChanged_ |= std::erase_if(block.steps, isDead) > 0;
  }

  /// A library's stat that the book never touches is left off.
  bool isOnSheet(const Change& change, VariableId id, const Cells& live) const {
    const model::Variable& variable = edition_.book.variables[id];
    if (variable.kind != Kind::Stat) return id == model::kInventory;
    return !change.isStart || variable.owner.empty() || live.touches(Cell{id + 1});
  }

  Edition& edition_;
  EffectTable& effects_;
  bool hasChanged_ = false;
};

class VisitTracker {
 public:
  explicit VisitTracker(Edition& edition) : edition_(edition), simple_(edition.book) {}

  void rewrite(Expr& expr) {
    const bool isEver = expr.op == Op::GreaterEqual && expr.operands[0].op == Op::Visits &&
                        areSame(expr.operands[1], numberOf(1));
    if (isEver && expr.operands[0].value == kEarlierVisits) return;
    if (isEver) {
      expr = counterOf(expr.operands[0], model::kBool);
    } else if (expr.op == Op::Visits) {
      expr = simple_.sum(counterOf(expr, model::kInt), numberOf(-expr.value));
    } else if (findPart(expr, [](const Expr& part) { return part.op == Op::Visits; }) != nullptr) {
      for (Expr& operand : expr.operands) rewrite(operand);
      expr = simple_.reduce(std::move(expr));
    }
  }

  /// After the section's first words, if they do not depend on the count.
  void addCounting() {
    for (const auto& [key, variable] : counters_) {
      Section& section = edition_.sections[key.first];
      if (section.steps.empty()) continue;
      const auto place = std::ranges::find_if(section.steps, [&](const Step& step) {
        const auto* tell = std::get_if<Tell>(&step.node);
        return tell == nullptr || !simple_.shown(tell->text);
      });
      const Change count = key.second == model::kBool
                               ? Change{Change::Kind::Set, simple_.read(variable), truthOf(true)}
                               : Change{Change::Kind::Add, simple_.read(variable), numberOf(1)};
      section.steps.insert(place, {{edition_.book.routines[section.owner].range}, count});
    }
  }

 private:
  Expr counterOf(const Expr& visits, model::TypeId type) {
    model::Book& book = edition_.book;
    const Word section = visits.operands.front().value;
    const auto [entry, isNew] = counters_.try_emplace({section - 1, type});
    if (isNew) {
      const model::Routine& routine = book.routineOf(section);
      entry->second = book.add(
          model::Variable{.kind = Kind::Hidden,
                          .name = (type == model::kBool ? "visited " : "visits to ") + routine.name,
                          .type = type,
                          .range = routine.range,
                          .startingValue = Expr{.type = type}});
      book.globals.push_back(entry->second);
    }
    return simple_.read(entry->second);
  }

  Edition& edition_;
  Simplifier simple_;
  std::map<std::pair<SectionId, model::TypeId>, VariableId> counters_;
};

/// A score that the set-up goes on to fix need not be rolled first.
void dropReplacedStarts(Edition& edition, EffectTable& effects) {
  const auto readsOf = [&](const Step& step) {
    Cells reads;
    forEachValue(step, [&](const Expr& value) { reads.add(effects.of(value).reads); });
    return reads;
  };
  Cells readInOpening;
  for (const Section& block : edition.sections) {
    if (block.owner != edition.opening.owner) continue;
    forEachStep(block.steps, [&](const Step& step) { readInOpening.add(readsOf(step)); });
  }

  Steps& steps = edition.sections[soleTurnOf(edition.opening.steps)->section].steps;
  std::set<VariableId> replaced;
  for (std::size_t at = steps.size(); at-- > 0;) {
    const auto* change = std::get_if<Change>(&steps[at].node);
    if (change != nullptr && change->place.op == Op::Variable) {
      const auto score = static_cast<VariableId>(change->place.value);
      if (change->isStart && replaced.contains(score) && !readInOpening.touches(Cell{score + 1})) {
        steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(at));
        continue;
      }
      replaced.erase(score);
      if (change->kind == Change::Kind::Set) replaced.insert(score);
    }
    const Cells reads = readsOf(steps[at]);
    std::erase_if(replaced, [&](VariableId each) { return reads.touches(Cell{each}); });
  }
}

}  // namespace

void tidy(Edition& edition, EffectTable& effects) {
  dropReplacedStarts(edition, effects);
  for (Tidier tidier(edition, effects); tidier.runOnce();) {
  }
}

void trackVisits(Edition& edition) {
  VisitTracker tracker(edition);
  forEachValue(edition, [&](Expr& value) { tracker.rewrite(value); });
  tracker.addCounting();
}

void trackRepeatedOnces(Edition& edition) {
  const auto forEachOnce = [&](const auto& visit) {
    forEachStep(edition, [&](Step& step) {
      auto* menu = std::get_if<Options>(&step.node);
      if (menu == nullptr) return;
      for (Option& option : menu->options) {
        if (option.once) visit(option);
      }
    });
  };
  std::map<VariableId, int> printings;
  forEachOnce([&](const Option& option) { ++printings[*option.once]; });
  const Simplifier simple(edition.book);
  forEachOnce([&](Option& option) {
    if (printings[*option.once] == 1) return;
    const Expr flag = simple.read(*std::exchange(option.once, std::nullopt));
    option.condition = simple.both(simple.negation(flag), option.condition);
    option.steps.insert(option.steps.begin(),
                        {option.origin, Change{Change::Kind::Set, flag, truthOf(true)}});
  });
}

}  // namespace ff::paper
