// The Planner's statements, but for loops and menus.

#include "compiler/frontend/sema/Walk.h"
#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/plan/Phrases.h"
#include "compiler/publish/paper/plan/Planner.h"

namespace ff::paper {

using model::Op;

namespace {

const Expr* findAnyChoice(const Expr& value) {
  return findPart(value, [](const Expr& part) { return part.op == Op::Choose; });
}

/// A sum of choices is better left as a blank than printed in each way that it can come out.
const Expr* findChoiceOfWords(const Expr& text) {
  if (text.op == Op::Choose) return &text;
  if (text.type == model::kInt) return nullptr;
  for (const Expr& operand : text.operands) {
    if (const Expr* choice = findChoiceOfWords(operand)) return choice;
  }
  return nullptr;
}

bool mentions(const model::Statement& statement, VariableId variable) {
  bool isFound = false;
  const model::Walk walk{.onExpr = [&](const Expr& expr, const Expr* /*parent*/) {
    isFound |= expr.op == Op::Variable && expr.value == static_cast<Word>(variable);
  }};
  walk(std::span(&statement, 1));
  return isFound;
}

}  // namespace

Planner::Onward Planner::plan(Statements block, Path path) {
  Onward onward = std::move(path);
  for (bool isDone = false; onward && !isDone && !block.empty(); block = block.subspan(1)) {
    const model::Statement& statement = block.front();
    onward = attempt(statement, std::move(*onward), [&](Path here) -> Onward {
      if (runsQuietly(statement, here)) return here;
      Loop* loop = frames_.back().loops.empty() ? nullptr : &frames_.back().loops.back();
      const auto leaveFor = [&](Paths& paths) -> Onward {
        paths.push_back(std::move(here));
        return std::nullopt;
      };
      return std::visit(
          Overloaded{[&](const auto& node) { return plan(node, std::move(here)); },
                     [&](const model::Let& let) {
                       return planLet(let, block.subspan(1), std::move(here), isDone);
                     },
                     [&](const model::Break& /*leave*/) { return leaveFor(loop->breaks); },
                     [&](const model::Continue& /*leave*/) { return leaveFor(loop->continues); },
                     [](const model::Broken& /*broken*/) -> Onward { return std::nullopt; }},
          statement.node);
    });
  }
  return onward;
}

Planner::Onward Planner::plan(Statements block, Paths paths) {
  Onward path = flow_.join(std::move(paths));
  return path ? plan(block, std::move(*path)) : std::nullopt;
}

/// After a refusal it goes on as if the author's line were not there, to find the other faults.
Planner::Onward Planner::attempt(const model::Statement& statement, Path path,
                                 const std::function<Onward(Path)>& work) {
  if (statementsLeft_-- == 0) throw TooLong{};
  const bool isAuthors = !book_.routines[frames_.back().routine].isInLibrary;
  const Origin outer = flow_.origin;
  if (isAuthors) flow_.origin.range = statement.range;
  const std::size_t depth = frames_.size();
  const std::size_t loops = frames_.back().loops.size();
  const std::size_t steps = flow_.blockOf(path).steps.size();

  Onward onward;
  try {
    onward = work(path);
  } catch (const RunTimeFault&) {
    onward.reset();
  } catch (const NotOnPaper& fault) {
    if (!isAuthors) throw;
    refusals_.report(flow_.origin, fault);
    flow_.blockOf(path).steps.resize(steps);
    onward = std::move(path);
  }
  frames_.resize(depth);
  frames_.back().loops.resize(loops);
  flow_.origin = outer;
  return onward;
}

/// A branch or a loop that only works out a local needs no steps.
bool Planner::runsQuietly(const model::Statement& statement, Path& path) {
  if (!std::holds_alternative<model::If>(statement.node) &&
      !std::holds_alternative<model::Match>(statement.node) &&
      !std::holds_alternative<model::For>(statement.node))
    return false;
  Effects effects = effects_.of(std::span(&statement, 1));
  const Cells written = std::exchange(effects.writes, {});
  const auto isKnownLocal = [&](Cell cell) {
    return book_.variables[cell.variable].kind == model::Variable::Kind::Local &&
           !path.noted.contains(cell.variable);
  };
  const auto isPureCall = [&](RoutineId callee) { return wordings_.isPureCall(callee); };
  if (!effects.isPure() || effects.skips || effects.repeats || written.empty() ||
      !std::ranges::all_of(written.all(), isKnownLocal) ||
      !std::ranges::all_of(effects.calls, isPureCall))
    return false;

  std::map<VariableId, Expr> values;
  try {
    values = evaluator_.valuesAfter(statement, path.scope);
  } catch (const NotOnPaper&) {
    return false;
  }
  for (auto& [local, value] : path.scope.values) {
    if (written.touches(Cell{local}))
      value = flow_.hold(path, std::move(values[local]), effectsOfBody(frames_.back().routine));
  }
  return true;
}

/// If the value is one of several records, such as foes, the rest is planned for each of them.
Planner::Onward Planner::planLet(const model::Let& let, Statements rest, Path path,
                                 bool& hasPlannedRest) {
  Expr start = value(let.value, path);
  const auto findWhole = [&](const Expr& each) {
    return each.op == Op::Choose && !book_.types[each.type].isScalar() ? &each : nullptr;
  };
  std::vector<Variant> variants = flow_.split({std::move(path), {std::move(start)}}, findWhole);
  for (auto& [each, values] : variants) {
    if (flow_.canChange(values.front()))
      values.front() = flow_.hold(each, values.front(), effectsWhileUsed(let.variable, rest));
    flow_.declare(each, let.variable, std::move(values.front()));
  }
  if (variants.size() == 1) return std::move(variants.front().path);

  hasPlannedRest = true;
  Paths ends;
  for (Variant& variant : variants) planArm(rest, {std::move(variant.path)}, ends);
  return flow_.join(std::move(ends));
}

Effects Planner::effectsWhileUsed(VariableId local, Statements rest) {
  while (!rest.empty() && !mentions(rest.back(), local)) rest = rest.first(rest.size() - 1);
  // An assignment has its value before it changes anything.
  const auto* last = rest.empty() ? nullptr : std::get_if<model::Assign>(&rest.back().node);
  if (last != nullptr && isPure(last->value) && last->target.root() != local)
    rest = rest.first(rest.size() - 1);
  return effects_.of(rest);
}

// ---- Story

Expr Planner::settled(const Expr& text) const {
  return withWordsSettled(text, book_, simple_, changedInPlay_);
}

std::vector<Variant> Planner::variantsOfText(Path path, const Expr& text) {
  const Expr words =
      settled(simple_.given(withHiddenNamesListed(text, book_, simple_), path.scope.facts));
  return flow_.split({std::move(path), {words}}, findChoiceOfWords);
}

Planner::Onward Planner::joinVariants(std::vector<Variant> variants,
                                      const std::function<void(Variant&)>& finish) {
  Paths ends;
  for (Variant& variant : variants) {
    finish(variant);
    ends.push_back(std::move(variant.path));
  }
  return flow_.join(std::move(ends));
}

Planner::Onward Planner::plan(const model::Say& say, Path path) {
  const Expr text =
      evaluator_.joined(say.text, [&](const Expr& insert) { return value(insert, path); });
  const auto tell = [&](Variant& variant) {
    if (say.layout == Layout::Prose && isFalse(variant.values.front())) return;
    flow_.emit(variant.path, Tell{say.layout, std::move(variant.values.front()),
                                  std::string(book_.string(say.picture))});
  };
  Onward onward = std::move(path);
  for (const Expr& paragraph :
       say.layout == Layout::Prose ? withFirstVisitsApart(text, simple_) : std::vector{text}) {
    if (onward) onward = joinVariants(variantsOfText(std::move(*onward), paragraph), tell);
  }
  return onward;
}

// ---- Leaving

void Planner::jumpTo(const Expr& section, Path path) {
  for (auto& [each, values] : flow_.split({std::move(path), {section}}, findAnyChoice)) {
    const Expr& target = values.front();
    if (!target.isConstant()) {
      flow_.emit(each, TurnToNoted{target});
    } else if (target.value != 0) {
      flow_.emit(each, Turn{static_cast<SectionId>(target.value - 1)});
    }
  }
}

Planner::Onward Planner::plan(const model::Goto& jump, Path path) {
  Expr section = value(jump.section, path);
  const auto setWayBack = [&](std::size_t depth, Expr to) {
    store(path, simple_.read(waysBack_[depth]), std::nullopt, std::move(to));
  };
  if (jump.then) {
    Expr then = value(*jump.then, path);
    for (std::size_t depth = waysBack_.size() - 1; depth > 0; --depth)
      setWayBack(depth, simple_.read(waysBack_[depth - 1]));
    setWayBack(0, std::move(then));
  } else if (jump.isReturn && waysBack_.size() > 1) {
    section = flow_.note(path, std::move(section));
    for (std::size_t depth = 0; depth + 1 < waysBack_.size(); ++depth)
      setWayBack(depth, simple_.read(waysBack_[depth + 1]));
  }
  jumpTo(section, std::move(path));
  return std::nullopt;
}

Planner::Onward Planner::plan(const model::GotoAmong& jump, Path path) {
  Puzzle puzzle{value(jump.number.value, path)};
  const Expr& source = jump.number.value;
  for (const auto& [number, section] : jump.targets) {
    const auto target = static_cast<SectionId>(section.value - 1);
    const bool isOutOfReach =
        source.op == Op::AskNumber &&
        ((source.operands[1].isConstant() && number < source.operands[1].value) ||
         (source.operands[2].isConstant() && number > source.operands[2].value));
    if (puzzle.number.isConstant() && puzzle.number.value == number) {
      // The story may tell the reader what to add to this section's number.
      for (const SectionId each : {target, path.scope.section.value_or(target)})
        edition_.sections[each].isPinned |= book_.sections[each].number != 0;
      flow_.emit(path, Turn{target});
      return std::nullopt;
    }
    if (!puzzle.number.isConstant() && !isOutOfReach) puzzle.answers.push_back({number, target});
  }
  if (!puzzle.answers.empty()) {
    Path wrong = flow_.branchFrom(path, truthOf(true));
    puzzle.otherwise = flow_.turnTo(wrong);
    flow_.emit(path, std::move(puzzle));
    path = std::move(wrong);
  }
  if (const auto* otherwise = std::get_if<Expr>(&jump.otherwise))
    return plan(model::Goto{*otherwise}, std::move(path));
  return std::nullopt;
}

Planner::Onward Planner::plan(const model::Finish& finish, Path path) {
  const Expr summary = value(finish.summary, path);
  for (auto& [each, values] : variantsOfText(std::move(path), summary))
    flow_.emit(each, End{finish.outcome, std::move(values.front())});
  return std::nullopt;
}

Planner::Onward Planner::plan(const model::Return& leave, Path path) {
  const std::size_t depth = frames_.size() - 1;
  std::vector<Variant> returns;
  if (!leave.value) {
    returns.push_back({std::move(path)});
  } else if (leave.value->type == model::kBool && !isPure(*leave.value)) {
    Fork ways = test(*leave.value, std::move(path));
    for (Path& each : ways.yes) returns.push_back({std::move(each), {truthOf(true)}});
    for (Path& each : ways.no) returns.push_back({std::move(each), {truthOf(false)}});
  } else {
    Expr result = value(*leave.value, path);
    returns.push_back({std::move(path), {std::move(result)}});
  }
  std::ranges::move(returns, std::back_inserter(frames_[depth].returns));
  return std::nullopt;
}

// ---- Changes

Planner::Onward Planner::plan(const model::Assign& assign, Path path) {
  // `x += a if 1d6 > 3 else b` reads better as two changes than as a note and a change.
  if (assign.value.op == Op::Choose && assign.target.op == Op::Variable && !isPure(assign.value)) {
    Fork ways = test(assign.value.operands[0], std::move(path));
    Paths ends;
    for (const bool holds : {true, false}) {
      const model::Assign arm{assign.target, assign.op, assign.value.operands[holds ? 1 : 2]};
      Onward way = flow_.join(std::move(holds ? ways.yes : ways.no));
      if (way) way = plan(arm, std::move(*way));
      if (way) ends.push_back(std::move(*way));
    }
    return flow_.join(std::move(ends));
  }
  const Expr place = placeOf(assign.target, path);
  Expr changed = value(assign.value, path);
  store(path, place, assign.op, std::move(changed));
  return path;
}

Planner::Onward Planner::plan(const model::Evaluate& call, Path path) {
  if (call.expression.op != Op::Call || isPure(call.expression)) {
    value(call.expression, path);
    return path;
  }
  return joinVariants(this->call(call.expression, std::move(path)), [](Variant& /*variant*/) {});
}

// ---- Branches

void Planner::planArm(Statements body, Paths paths, Paths& ends) {
  Onward path = flow_.join(std::move(paths));
  if (!path) return;
  if (Section& block = flow_.blockOf(*path); block.steps.empty()) block.isGuarded = true;
  if (Onward end = plan(body, std::move(*path))) ends.push_back(std::move(*end));
}

Planner::Onward Planner::plan(const model::If& chain, Path path) {
  Paths ends;
  Paths rest = {std::move(path)};
  for (const model::Branch& branch : chain.branches) {
    Onward untested = flow_.join(std::move(rest));
    rest.clear();
    if (!untested) break;
    Fork ways = test(branch.condition.value_or(truthOf(true)), std::move(*untested));
    planArm(branch.body, std::move(ways.yes), ends);
    rest = std::move(ways.no);
  }
  std::ranges::move(rest, std::back_inserter(ends));
  return flow_.join(std::move(ends));
}

Planner::Onward Planner::plan(const model::Match& match, Path path) {
  const Expr subject = value(match.subject.value, path);
  Paths ends;
  Onward rest = std::move(path);
  for (const model::Arm& arm : match.arms) {
    if (!rest) break;
    const Expr fits =
        evaluator_.testOf(subject, arm, [&](const Expr& each) { return look(each, *rest); });
    const Expr condition = simple_.given(fits, rest->scope.facts);
    Fork ways = flow_.fork(std::move(*rest), condition);
    planArm(arm.body, std::move(ways.yes), ends);
    rest = flow_.join(std::move(ways.no));
  }
  return flow_.join(std::move(ends));
}

}  // namespace ff::paper
