#include "compiler/publish/paper/plan/Interpreter.h"

#include <fmt/format.h>

#include <utility>

#include "compiler/frontend/sema/Fold.h"
#include "compiler/frontend/source/Limits.h"
#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/plan/NotOnPaper.h"
#include "compiler/publish/paper/plan/Phrases.h"

namespace ff::paper {

using model::Op;

namespace {

[[noreturn]] void refuseAsTooLong() {
  throw NotOnPaper{"this is too much for a reader to work out"};
}

[[noreturn]] void refuseRef() {
  throw NotOnPaper{"a reader cannot be told what this `ref` changes"};
}

/// A value that depends on the game can double at each step of the code that makes it.
Expr withinReason(Expr value) {
  constexpr std::size_t kMaxParts = 2'000;
  std::size_t parts = 0;
  if (!isKnown(value)) forEachPart(value, [&](const Expr& /*part*/) { ++parts; });
  if (parts > kMaxParts) refuseAsTooLong();
  return value;
}

}  // namespace

// ---- Expressions

Expr Evaluator::Interpreter::evaluate(const Expr& expr) {
  if (stepsLeft_-- == 0) refuseAsTooLong();
  switch (expr.op) {
    case Op::Constant: return expr;
    case Op::Variable: return simple_.given(read(expr.value), frame_.facts);
    case Op::And:
    case Op::Or: return junction(expr);
    case Op::Choose: return choice(expr);
    case Op::Vary: return variation(expr);
    case Op::Bind:
      frame_.values[expr.value] = evaluate(expr.operands.front());
      return expr.operands.size() > 1 ? evaluate(expr.operands.back()) : simple_.text("");
    case Op::Visits: return visits(expr);
    case Op::HereNumber:
    case Op::HereSection: return here(expr);
    case Op::Call: return call(expr);
    case Op::Append:
    case Op::Remove: return changeList(expr);
    case Op::Fail: throw RunTimeFault{};
    case Op::Give:
    case Op::Take:
      tell(owner_.changeOf(simple_.make(Op::Count, model::kInt, {evaluate(expr.operands[0])}),
                           expr.op == Op::Give ? Op::Add : Op::Subtract,
                           evaluate(expr.operands[1])));
      return {};
    case Op::Roll:
      if (script_ != nullptr) return roll(expr);
      [[fallthrough]];
    case Op::Pick:
    case Op::Draw:
    case Op::AskText:
    case Op::AskNumber:
    case Op::Arena:
      throw NotOnPaper{"a reader cannot roll dice or answer a question at this point"};
    default: break;
  }
  Expr node{.op = expr.op, .type = expr.type, .value = expr.value};
  for (const Expr& operand : expr.operands) node.operands.push_back(evaluate(operand));
  node = simple_.reduce(std::move(node));
  return node.type == model::kBool ? simple_.given(node, frame_.facts) : node;
}

Expr Evaluator::Interpreter::read(VariableId variable) {
  if (const auto own = frame_.values.find(variable); own != frame_.values.end()) return own->second;
  if (const auto outer = scope_.values.find(variable); outer != scope_.values.end())
    return outer->second;
  if (const auto alias = scope_.aliases.find(variable); alias != scope_.aliases.end())
    return evaluate(alias->second);
  if (book_.variables[variable].isGlobal()) return readGlobal(variable);
  // A note has no name. Any other local is missing because its line was refused.
  if (!book_.variables[variable].name.empty()) throw NotOnPaper{};
  return simple_.read(variable);
}

Expr Evaluator::Interpreter::readGlobal(VariableId variable) {
  const bool isInitial = book_.variables[variable].kind == model::Variable::Kind::Initial;
  const std::optional<Expr>& start = owner_.startOf(isInitial ? variable - 1 : variable);
  if (!start || (isInitial && owner_.changing_.touches(Cell{variable - 1})))
    return simple_.read(variable);
  return owner_.withFixedParts(variable, *start, variable);
}

Expr Evaluator::Interpreter::junction(const Expr& expr) {
  const bool isAnd = expr.op == Op::And;
  Expr whole = truthOf(isAnd);
  for (const Expr& operand : expr.operands) {
    whole =
        isAnd ? simple_.both(whole, evaluate(operand)) : simple_.either(whole, evaluate(operand));
    if (whole.isConstant() && isTrue(whole) != isAnd) break;
  }
  return simple_.given(whole, frame_.facts);
}

Expr Evaluator::Interpreter::choice(const Expr& expr) {
  const Expr condition = evaluate(expr.operands[0]);
  std::array<std::optional<Expr>, 2> arms;
  runCases(
      2, [&](std::size_t arm) { return arm == 0 ? condition : truthOf(true); },
      [&](std::size_t arm) { arms.at(arm) = evaluate(expr.operands[arm + 1]); });
  if (!arms[0] || !arms[1]) return arms[0] ? *arms[0] : *arms[1];
  return simple_.select(condition, *arms[0], *arms[1]);
}

/// A page cannot count how often it has been read, so it tells only a first visit from the rest.
Expr Evaluator::Interpreter::variation(const Expr& expr) {
  const auto kind = static_cast<model::Variation>(expr.value);
  if (kind == model::Variation::Condition) return choice(expr);
  if (kind == model::Variation::Cycle || !scope_.section) return evaluate(expr.operands[1]);
  const Expr earlier =
      simple_.make(Op::Visits, model::kInt, {linkTo(*scope_.section)}, kEarlierVisits);
  const Expr isFirst = simple_.make(Op::Equal, model::kBool, {earlier, numberOf(0)});
  return simple_.select(simple_.given(isFirst, frame_.facts), evaluate(expr.operands[1]),
                        evaluate(expr.operands.back()));
}

Expr Evaluator::Interpreter::roll(const Expr& expr) {
  Expr dice = expr;
  for (Expr& operand : dice.operands) operand = evaluate(operand);
  const VariableId note = book_.add(model::Variable{.type = model::kInt});
  say({.node = Note{note, std::move(dice)}});
  return simple_.read(note);
}

Expr Evaluator::Interpreter::visits(const Expr& expr) {
  const Expr section = evaluate(expr.operands.front());
  if (!section.isConstant())
    throw NotOnPaper{"a reader cannot be told which section's visits to count here"};
  if (section.value == 0) return numberOf(0);
  if (scope_.section != static_cast<SectionId>(section.value - 1))
    return simple_.make(Op::Visits, model::kInt, {section});
  return simple_.sum(simple_.make(Op::Visits, model::kInt, {section}, kEarlierVisits), numberOf(1));
}

Expr Evaluator::Interpreter::here(const Expr& expr) {
  if (!scope_.section) throw NotOnPaper{"`here` could be any section at this point"};
  return expr.op == Op::HereSection ? linkTo(*scope_.section)
                                    : numberOf(book_.sections[*scope_.section].number);
}

Expr Evaluator::Interpreter::call(const Expr& expr) {
  using enum Script::Line::Kind;
  const auto callee = static_cast<RoutineId>(expr.value);
  std::vector<Expr> arguments(expr.operands.size());
  for (const Expr& part : expr.operands) arguments[part.value] = evaluate(part.operands.front());

  const model::Routine& routine = book_.routines[callee];
  if (routine.isInLibrary && routine.name.starts_with("paper_follow"))
    return follow(std::move(arguments));
  if (routine.isInLibrary &&
      (routine.name == "paper_begin_entry" || routine.name == "paper_end_entry")) {
    say({}, routine.name == "paper_begin_entry" ? BeginsEntry : EndsEntry);
    return {};
  }
  if (intrinsics_) {
    if (std::optional<Expr> value = intrinsics_(routine, arguments)) return *value;
  }
  const bool changesLocals = script_ == nullptr && !owner_.wordings_.of(callee) &&
                             !owner_.effects_.ofCalling(callee).writes.empty();
  return changesLocals ? callSharing(expr, std::move(arguments))
                       : call(callee, std::move(arguments));
}

/// The callee works on copies, which then replace what its `ref`s share.
Expr Evaluator::Interpreter::callSharing(const Expr& expr, std::vector<Expr> arguments) {
  const Frame end = frameAfter(expr.value, std::move(arguments));
  for (const Expr& part : expr.operands) {
    const VariableId parameter = book_.routines[expr.value].parameters[part.value];
    if (owner_.effects_.ofCalling(expr.value).writes.touches(Cell{parameter}))
      assign(placeOf(part.operands.front()), std::nullopt, end.values.at(parameter));
  }
  return end.result.value_or(Expr{.type = expr.type});
}

/// A value that has wording of its own stays a call, unless it turns out to be a constant.
Expr Evaluator::Interpreter::call(RoutineId callee, std::vector<Expr> arguments) {
  if (script_ != nullptr && book_.rules.contains(callee)) {
    script_->rules.push_back(callee);
    return {};
  }
  const model::TypeId type = book_.routines[callee].result;
  const std::optional<RoutineId> wording = owner_.wordings_.of(callee);
  if (!wording) return run(callee, std::move(arguments)).value_or(Expr{.type = type});

  Expr residue{.op = Op::Call, .type = type, .value = static_cast<Word>(callee)};
  for (const Expr& argument : arguments) {
    residue.operands.push_back(simple_.make(Op::Part, argument.type, {argument},
                                            static_cast<Word>(residue.operands.size())));
  }
  if (!owner_.wordings_.isPureCall(callee)) {
    if (type == model::kBool) arguments.push_back(truthOf(true));
    run(*wording, std::move(arguments));
    return residue;
  }
  const Frame caller = frame_;
  try {
    if (std::optional<Expr> value = run(callee, std::move(arguments)); value && isKnown(*value))
      return *value;
  } catch (const NotOnPaper&) {
    frame_ = caller;
  }
  return residue;
}

/// Tells a procedure that was given to another. The rest of the arguments are its own.
Expr Evaluator::Interpreter::follow(std::vector<Expr> arguments) {
  const auto procedure = static_cast<RoutineId>(arguments.front().value);
  const model::Routine& code = book_.routines[procedure];
  arguments.erase(arguments.begin());
  arguments.resize(code.parameters.size());
  try {
    return call(procedure, std::move(arguments));
  } catch (NotOnPaper& fault) {
    if (fault.advice.empty() && !code.isInLibrary)
      fault.advice = fmt::format("say how `{0}` reads with `~ paper {0}`", code.name);
    throw;
  }
}

Expr Evaluator::Interpreter::changeList(const Expr& expr) {
  const Expr place = placeOf(expr.operands[0]);
  const Expr operand = evaluate(expr.operands[1]);
  if (expr.op == Op::Append && book_.variables[*place.root()].isGlobal()) {
    assign(place, Op::Append, operand);
    return {};
  }
  const Expr list = evaluate(expr.operands[0]);
  if (list.op != Op::Build || (expr.op == Op::Remove && !operand.isConstant()))
    throw NotOnPaper{"a reader cannot be told how to keep this list"};
  std::vector<Expr> elements = simple_.partsOf(list);
  Expr removed;
  if (expr.op == Op::Append) {
    elements.push_back(operand);
  } else {
    removed = simple_.make(Op::Element, expr.type, {list, operand});
    elements.erase(elements.begin() + operand.value - 1);
  }
  assign(place, std::nullopt, simple_.build(list.type, std::move(elements)));
  return removed;
}

Expr Evaluator::Interpreter::placeOf(const Expr& source) {
  Expr place = source;
  if (place.op != Op::Variable) place.operands[0] = placeOf(source.operands[0]);
  if (place.operands.size() > 1) place.operands[1] = evaluate(source.operands[1]);
  return place;
}

void Evaluator::Interpreter::assign(const Expr& place, std::optional<Op> op, Expr value) {
  const VariableId root = *place.root();
  if (book_.variables[root].isGlobal()) return tell(owner_.changeOf(place, op, std::move(value)));
  if (book_.variables[root].kind == model::Variable::Kind::Reference && script_ != nullptr) {
    // Wording can only tell the change of a number that it has given a name.
    Expr named = evaluate(place);
    if (named.op != Op::Default) refuseRef();
    return tell(owner_.changeOf(std::move(named), op, std::move(value)));
  }

  const Expr old = read(root);
  if (op)
    value = simple_.make(*op, place.type, {simple_.replace(place, simple_.read(root), old), value});
  frame_.values[root] =
      withinReason(simple_.select(isRunning(), owner_.updated(old, place, std::move(value)), old));
}

// ---- Statements

std::map<VariableId, Expr> Evaluator::Interpreter::valuesAfter(const model::Statement& statement) {
  frame_.values = scope_.values;
  runBlock({&statement, 1});
  return std::move(frame_.values);
}

std::optional<Expr> Evaluator::Interpreter::run(RoutineId routine, std::vector<Expr> arguments) {
  return frameAfter(routine, std::move(arguments)).result;
}

Evaluator::Interpreter::Frame Evaluator::Interpreter::frameAfter(RoutineId routine,
                                                                 std::vector<Expr> arguments) {
  if (depth_ > 2 * kMaxNesting) refuseAsTooLong();
  Frame callee{.facts = frame_.facts, .guard = simple_.both(frame_.guard, isRunning())};
  callee.isStory = owner_.wordings_.isOverride(routine);
  for (std::size_t index = 0; index < arguments.size(); ++index)
    callee.values[book_.routines[routine].parameters[index]] = std::move(arguments[index]);
  Frame caller = std::exchange(frame_, std::move(callee));
  ++depth_;
  try {
    runBlock(book_.routines[routine].body);
  } catch (...) {
    --depth_;
    frame_ = std::move(caller);
    throw;
  }
  --depth_;
  return std::exchange(frame_, std::move(caller));
}

Expr Evaluator::Interpreter::isRunning() const {
  return simple_.negation(simple_.make(
      Op::Or, model::kBool, {frame_.hasReturned, frame_.hasBroken, frame_.hasContinued}));
}

void Evaluator::Interpreter::runBlock(std::span<const model::Statement> block) {
  const Overloaded runNode{
      [&](const auto& node) { run(node); },
      [](const OneOf<model::Menu, model::GotoAmong, model::Broken> auto& /*node*/) {
        throw NotOnPaper{"wording for paper cannot hold a menu or a computed jump"};
      }};
  for (const model::Statement& statement : block) {
    if (isFalse(isRunning())) return;
    std::visit(runNode, statement.node);
  }
}

/// An arm that would be a run-time error is taken never to happen.
void Evaluator::Interpreter::runCases(std::size_t count,
                                      const std::function<Expr(std::size_t)>& testOf,
                                      const std::function<void(std::size_t)>& runArm,
                                      std::size_t first) {
  Expr condition = truthOf(false);
  while (first < count && isFalse(condition = testOf(first))) ++first;
  if (first == count) return;
  if (isTrue(condition)) return runArm(first);

  const Frame before = frame_;
  const auto attempt = [&](const Expr& assumption, const auto& body) -> std::optional<Frame> {
    frame_ = before;
    assume(frame_.facts, assumption);
    frame_.guard = simple_.both(before.guard, assumption);
    try {
      body();
    } catch (const RunTimeFault&) {
      return std::nullopt;
    }
    return std::move(frame_);
  };
  std::optional<Frame> yes = attempt(condition, [&] { runArm(first); });
  std::optional<Frame> no =
      attempt(simple_.negation(condition), [&] { runCases(count, testOf, runArm, first + 1); });
  if (!yes && !no) throw RunTimeFault{};
  frame_ = yes && no ? merged(condition, std::move(*yes), *no) : std::move(yes ? *yes : *no);
  frame_.facts = before.facts;
  frame_.guard = before.guard;
}

Evaluator::Interpreter::Frame Evaluator::Interpreter::merged(const Expr& condition, Frame yes,
                                                             const Frame& no) const {
  const auto merge = [&](Expr& value, const Expr& other) {
    value = withinReason(simple_.select(condition, std::move(value), other));
  };
  for (auto& [variable, value] : yes.values) {
    if (const auto other = no.values.find(variable); other != no.values.end())
      merge(value, other->second);
  }
  merge(yes.hasReturned, no.hasReturned);
  merge(yes.hasBroken, no.hasBroken);
  merge(yes.hasContinued, no.hasContinued);
  if (yes.result && no.result) merge(*yes.result, *no.result);
  if (!yes.result) yes.result = no.result;
  return yes;
}

void Evaluator::Interpreter::say(Step step, Script::Line::Kind kind) {
  if (script_ == nullptr) throw NotOnPaper{"a reader cannot be given an instruction at this point"};
  script_->lines.push_back({simple_.both(frame_.guard, isRunning()), std::move(step), kind});
}

void Evaluator::Interpreter::tell(Change change) {
  if (!change.addsNothing()) say({.node = std::move(change)});
}

void Evaluator::Interpreter::run(const model::Say& say) {
  Expr text = owner_.joined(say.text, [&](const Expr& insert) { return evaluate(insert); });
  if (frame_.isStory) text = withWordsSettled(text, book_, simple_, {});
  this->say({.node = Tell{say.layout, std::move(text), std::string(book_.string(say.picture))}});
}

void Evaluator::Interpreter::run(const model::Goto& jump) {
  const Expr section = evaluate(jump.section);
  if (isFalse(section)) throw RunTimeFault{};
  say(section.isConstant() ? Step{.node = Turn{static_cast<SectionId>(section.value - 1)}}
                           : Step{.node = TurnToNoted{section}});
  run(model::Return{});
}

void Evaluator::Interpreter::run(const model::Finish& finish) {
  say({.node = End{finish.outcome, evaluate(finish.summary)}});
  run(model::Return{});
}

void Evaluator::Interpreter::run(const model::Assign& assignment) {
  const Expr place = placeOf(assignment.target);
  assign(place, assignment.op, evaluate(assignment.value));
}

void Evaluator::Interpreter::run(const model::If& chain) {
  const auto testOf = [&](std::size_t arm) {
    const std::optional<Expr>& condition = chain.branches[arm].condition;
    return condition ? evaluate(*condition) : truthOf(true);
  };
  runCases(chain.branches.size(), testOf,
           [&](std::size_t arm) { runBlock(chain.branches[arm].body); });
}

void Evaluator::Interpreter::run(const model::Match& match) {
  const Expr subject = evaluate(match.subject.value);
  const auto testOf = [&](std::size_t arm) {
    if (arm == match.arms.size()) return truthOf(true);
    return simple_.given(
        owner_.testOf(subject, match.arms[arm], [&](const Expr& each) { return evaluate(each); }),
        frame_.facts);
  };
  runCases(match.arms.size() + 1, testOf, [&](std::size_t arm) {
    if (arm == match.arms.size()) throw RunTimeFault{};
    runBlock(match.arms[arm].body);
  });
}

void Evaluator::Interpreter::run(const model::While& loop) {
  const Expr outerBreak = frame_.hasBroken;
  const Expr outerContinue = frame_.hasContinued;
  while (!isFalse(isRunning())) {
    const Expr condition = evaluate(loop.condition);
    if (!condition.isConstant())
      throw NotOnPaper{"a reader cannot be told how often to repeat this"};
    if (isFalse(condition)) break;
    runBlock(loop.body);
    frame_.hasContinued = outerContinue;
  }
  frame_.hasBroken = outerBreak;
}

void Evaluator::Interpreter::run(const model::For& loop) {
  const std::optional<Expr>& last = loop.loop.last;
  const auto turns = owner_.turnsOf(evaluate(loop.loop.first),
                                    last ? std::optional(evaluate(*last)) : std::nullopt);
  if (!turns) throw NotOnPaper{"a reader cannot be told how often to repeat this"};
  if (book_.variables[loop.loop.variable].kind == model::Variable::Kind::Reference &&
      owner_.effects_.of(loop.body).writes.touches(Cell{loop.loop.variable}))
    refuseRef();
  const Expr outerBreak = frame_.hasBroken;
  const Expr outerContinue = frame_.hasContinued;
  for (const Entry& turn : *turns) {
    frame_.values[loop.loop.variable] = turn.value;
    runCases(
        1, [&](std::size_t /*arm*/) { return simple_.given(turn.isThere, frame_.facts); },
        [&](std::size_t /*arm*/) { runBlock(loop.body); });
    frame_.hasContinued = outerContinue;
  }
  frame_.hasBroken = outerBreak;
}

void Evaluator::Interpreter::run(const model::Return& leave) {
  const Expr running = isRunning();
  if (leave.value) {
    Expr value = evaluate(*leave.value);
    frame_.result = frame_.result
                        ? withinReason(simple_.select(frame_.hasReturned, *frame_.result, value))
                        : std::move(value);
  }
  frame_.hasReturned = simple_.either(frame_.hasReturned, running);
}

void Evaluator::Interpreter::run(const model::Break& /*leave*/) {
  frame_.hasBroken = simple_.either(frame_.hasBroken, isRunning());
}

void Evaluator::Interpreter::run(const model::Continue& /*leave*/) {
  frame_.hasContinued = simple_.either(frame_.hasContinued, isRunning());
}

}  // namespace ff::paper
