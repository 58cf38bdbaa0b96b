// The Planner's expressions. Whatever one does besides looking becomes a step before it.

#include <fmt/format.h>

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/plan/Planner.h"

namespace ff::paper {

using model::Op;

namespace {

void append(Paths& paths, Paths more) { std::ranges::move(more, std::back_inserter(paths)); }

void append(Fork& fork, Fork more) {
  append(fork.yes, std::move(more.yes));
  append(fork.no, std::move(more.no));
}

/// Words can tell a choice of numbers, but not one of things.
const Expr* findChoiceOfThings(const Expr& value) {
  return findPart(
      value, [](const Expr& part) { return part.op == Op::Choose && part.type != model::kInt; });
}

const Expr* findChoiceInChange(const Expr& value) {
  const bool isSimple = value.op == Op::Choose && value.operands[1].op != Op::Choose &&
                        value.operands[2].op != Op::Choose;
  return isSimple ? &value : findChoiceOfThings(value);
}

}  // namespace

bool Planner::isPure(const Expr& expr) {
  using enum model::OpEffect;
  const auto acts = [&](const Expr& part) {
    const model::OpEffect effect = model::effectOf(part.op);
    if (effect == Calls) return !wordings_.isPureCall(part.value);
    return part.op == Op::Arena || (effect != None && effect != ReadsVariable &&
                                    effect != ReadsInventory && effect != ReadsVisits);
  };
  return findPart(expr, acts) == nullptr;
}

Expr Planner::look(const Expr& expr, const Path& path) {
  if (!isPure(expr)) {
    throw NotOnPaper{"this rolls dice, asks or changes something where a reader can only look",
                     "do that on an earlier line, and keep the result with `~ let`"};
  }
  return evaluator_.evaluate(expr, path.scope);
}

Expr Planner::value(const Expr& expr, Path& path) {
  if (expr.op == Op::Bind) {
    flow_.declare(path, expr.value, value(expr.operands.front(), path));
    return expr.operands.size() > 1 ? value(expr.operands.back(), path) : simple_.text("");
  }
  if (isPure(expr)) return evaluator_.evaluate(expr, path.scope);
  if (expr.op == Op::Call) return merge(call(expr, path), expr.type, path);
  if (expr.op == Op::Append || expr.op == Op::Remove) return changeList(expr, path);
  if (expr.op == Op::Draw) throw NotOnPaper{"a reader cannot draw from a list with dice"};
  if (expr.op == Op::Arena) throw NotOnPaper{"a reader cannot play in the arena"};
  if (expr.op == Op::And || expr.op == Op::Or || expr.op == Op::Choose || expr.op == Op::Vary)
    return valueByTest(expr, path);

  Expr node{
      .op = expr.op, .type = expr.type, .value = expr.value, .operands = operandsOf(expr, path)};
  switch (expr.op) {
    case Op::Fail: throw RunTimeFault{};
    case Op::Roll:
    case Op::AskText:
    case Op::AskNumber:
      if (expr.op != Op::Roll) node.operands.front() = settled(node.operands.front());
      // A pencil has no default.
      if (expr.op == Op::AskText) node.operands.back() = simple_.text("");
      return flow_.note(path, std::move(node));
    case Op::Give:
    case Op::Take:
      change(path, {expr.op == Op::Give ? Change::Kind::Add : Change::Kind::Subtract,
                    {.op = Op::Count, .type = model::kInt, .operands = {node.operands[0]}},
                    node.operands[1]});
      return {};
    case Op::Pick: {
      const Expr sides = simple_.make(Op::Length, model::kInt, node.operands);
      const Expr face =
          flow_.note(path, simple_.make(Op::Roll, model::kInt, {numberOf(1), sides, numberOf(0)}));
      return simple_.make(Op::Element, expr.type, {node.operands.front(), face});
    }
    default: return simple_.reduce(std::move(node));
  }
}

/// Of an operation that works out only some of its operands.
Expr Planner::valueByTest(const Expr& expr, Path& path) {
  const bool isChoice = expr.op == Op::Choose || expr.op == Op::Vary;
  Fork ways = test(isChoice ? expr.operands[0] : expr, path);
  std::vector<Variant> variants;
  for (const bool holds : {true, false}) {
    Onward way = flow_.join(std::move(holds ? ways.yes : ways.no));
    if (!way) continue;
    Expr result = isChoice ? value(expr.operands[holds ? 1 : 2], *way) : truthOf(holds);
    variants.push_back({std::move(*way), {std::move(result)}});
  }
  return merge(std::move(variants), expr.type, path);
}

std::vector<Expr> Planner::operandsOf(const Expr& expr, Path& path) {
  std::vector<Expr> operands;
  for (const Expr& operand : expr.operands) {
    if (!isPure(operand)) {
      const Effects effects = effects_.of(operand);
      for (Expr& earlier : operands) earlier = flow_.hold(path, std::move(earlier), effects);
    }
    operands.push_back(value(operand, path));
  }
  return operands;
}

/// Where the paths have different values, the reader notes theirs.
Expr Planner::merge(std::vector<Variant> variants, model::TypeId type, Path& path) {
  if (variants.empty()) throw RunTimeFault{};
  Expr result = type == model::kNothing ? Expr{} : variants.front().values.front();
  const auto differs = [&](const Variant& each) { return !areSame(each.values.front(), result); };
  const bool isNoted = type != model::kNothing && std::ranges::any_of(variants, differs);
  if (isNoted) result = simple_.read(flow_.addNote(type));
  path = *joinVariants(std::move(variants), [&](Variant& variant) {
    if (isNoted)
      flow_.emit(variant.path, Note{static_cast<VariableId>(result.value), variant.values.front()});
  });
  return result;
}

// ---- Conditions

Fork Planner::test(const Expr& condition, Path path) {
  const bool isPlain = isPure(condition);
  if (!isPlain && condition.op == Op::Not) {
    Fork ways = test(condition.operands.front(), std::move(path));
    return {std::move(ways.no), std::move(ways.yes)};
  }
  if (!isPlain && (condition.op == Op::And || condition.op == Op::Or))
    return testJunction(condition, std::move(path));

  Fork ways;
  try {
    if (!isPlain && condition.op == Op::Call) {
      for (auto& [each, values] : call(condition, std::move(path)))
        append(ways, flow_.fork(each, simple_.given(values.front(), each.scope.facts)));
    } else {
      const Expr holds = value(condition, path);
      ways = flow_.fork(std::move(path), holds);
    }
  } catch (const RunTimeFault&) {
    return {};
  }
  return ways;
}

Fork Planner::testJunction(const Expr& junction, Path path) {
  const bool isAnd = junction.op == Op::And;
  Paths decided;
  Paths open = {std::move(path)};
  for (const Expr& operand : junction.operands) {
    Onward next = flow_.join(std::exchange(open, {}));
    if (!next) break;
    Fork ways = test(operand, std::move(*next));
    open = std::move(isAnd ? ways.yes : ways.no);
    append(decided, std::move(isAnd ? ways.no : ways.yes));
  }
  return isAnd ? Fork{std::move(open), std::move(decided)}
               : Fork{std::move(decided), std::move(open)};
}

// ---- Changes

Expr Planner::placeOf(const Expr& source, Path& path) {
  if (source.op == Op::Variable) {
    const auto alias = path.scope.aliases.find(source.value);
    return alias != path.scope.aliases.end() ? alias->second : simple_.read(source.value);
  }
  Expr place{.op = source.op, .type = source.type, .value = source.value};
  place.operands.push_back(placeOf(source.operands[0], path));
  if (source.operands.size() > 1) place.operands.push_back(value(source.operands[1], path));
  return place;
}

Expr Planner::changeList(const Expr& expr, Path& path) {
  const Expr place = placeOf(expr.operands[0], path);
  Expr operand = value(expr.operands[1], path);
  const Expr list = evaluator_.evaluate(place, path.scope);
  const bool isAppend = expr.op == Op::Append;
  if (isAppend && list.op != Op::Build) {
    change(path, {Change::Kind::Append, flow_.onPaper(path, place), std::move(operand)});
    return {};
  }
  if (list.op != Op::Build || (!isAppend && !operand.isConstant()))
    throw NotOnPaper{"a reader cannot be told which entry of this list to cross out"};

  std::vector<Expr> elements = simple_.partsOf(list);
  Expr removed;
  if (isAppend) {
    elements.push_back(std::move(operand));
  } else {
    removed = simple_.make(Op::Element, expr.type, {list, operand});
    elements.erase(elements.begin() + operand.value - 1);
  }
  store(path, place, std::nullopt, simple_.build(list.type, std::move(elements)));
  return removed;
}

void Planner::store(Path& path, const Expr& place, std::optional<Op> op, Expr value, bool isStart) {
  const VariableId root = *place.root();
  if (!book_.variables[root].isGlobal() && !path.noted.contains(root) && place.op != Op::InSet) {
    if (op) value = simple_.make(*op, place.type, {evaluator_.evaluate(place, path.scope), value});
    // The local may belong to a caller, which can go on to change anything.
    for (const Frame& frame : frames_) {
      if (flow_.canChange(value))
        value = flow_.hold(path, std::move(value), effectsOfBody(frame.routine));
    }
    const Expr old = evaluator_.evaluate(simple_.read(root), path.scope);
    path.scope.values[root] = evaluator_.updated(old, place, std::move(value));
    return;
  }
  const Expr kept = flow_.onPaper(path, place);
  if (book_.types[place.type].kind == model::TypeKind::Record) {
    Effects writing;
    writing.writes.add(*cellOf(kept));
    std::vector<Expr> fields = simple_.partsOf(value);
    for (Expr& field : fields) field = flow_.hold(path, std::move(field), writing);
    const std::vector<Expr> places = simple_.partsOf(place);
    for (std::size_t field = 0; field < fields.size(); ++field)
      store(path, places[field], std::nullopt, std::move(fields[field]), isStart);
    return;
  }
  Change step = evaluator_.changeOf(kept, op, std::move(value));
  step.isStart = isStart;
  change(path, std::move(step));
}

void Planner::change(Path& path, Change step) {
  const bool isFlag = step.kind == Change::Kind::Set && step.amount.type == model::kBool;
  if (isFlag && !step.amount.isConstant()) {
    step.amount = {.op = Op::Choose,
                   .type = model::kBool,
                   .operands = {step.amount, truthOf(true), truthOf(false)}};
  }
  const auto finish = [&](Variant& variant) {
    Change each = step;
    each.place = variant.values[0];
    each.amount = variant.values[1];
    const bool isRelative = each.kind == Change::Kind::Add || each.kind == Change::Kind::Subtract;
    if (isRelative && each.limitKind == Change::Limit::None && each.place.op != Op::Count) {
      each = evaluator_.changeOf(
          each.place, each.kind == Change::Kind::Add ? Op::Add : Op::Subtract, each.amount);
    }
    Facts& facts = variant.path.scope.facts;
    const bool isIdle =
        each.addsNothing() || (isFlag && areSame(simple_.given(each.place, facts), each.amount));
    if (!isIdle && !each.place.isConstant()) flow_.emit(variant.path, std::move(each));
  };
  path = *joinVariants(flow_.split({path, {step.place, step.amount}}, findChoiceInChange), finish);
}

// ---- Calls

/// By parameter. A `ref`'s is a place. A default that rolls is left to the procedure's wording.
std::vector<Expr> Planner::argumentsOf(const Expr& call, Path& path, bool isWorded) {
  const std::vector<VariableId>& parameters = book_.routines[call.value].parameters;
  std::vector<Expr> arguments(parameters.size());
  std::vector<Word> worked;
  const auto holdAll = [&](const Effects& later) {
    for (const Word index : worked)
      arguments[index] = flow_.hold(path, std::move(arguments[index]), later);
  };
  for (const Expr& part : call.operands) {
    const Expr& source = part.operands.front();
    if (book_.variables[parameters[part.value]].kind == model::Variable::Kind::Reference) {
      arguments[part.value] = placeOf(source, path);
    } else if (isWorded && part.op == Op::Default && !isPure(source)) {
      arguments[part.value] = source;
    } else {
      if (!isPure(source)) holdAll(effects_.of(source));
      arguments[part.value] = value(source, path);
      worked.push_back(part.value);
    }
  }
  if (!isWorded) holdAll(effects_.of(call));
  return arguments;
}

std::vector<Variant> Planner::call(const Expr& call, Path path) {
  const auto callee = static_cast<RoutineId>(call.value);
  if (wordings_.of(callee)) return follow(call, std::move(path));
  if (const std::optional<RoutineId> spoiler = wordings_.spoilerOf(callee);
      spoiler && effects_.ofCalling(callee).repeats) {
    const std::string& name = book_.routines[*spoiler].name;
    if (!wordings_.isOverride(*spoiler)) {
      throw NotOnPaper{
          fmt::format("`{}` has a menu, which the library's words for this cannot hold", name),
          fmt::format("tell the reader what to choose from under `~ paper {}`", name)};
    }
    throw NotOnPaper{
        fmt::format("the book overrides `{}`, so the library's words for this are no longer true",
                    name),
        fmt::format("say how `{0}` reads with `~ paper {0}`, and explain it in a `~ rule`", name)};
  }

  std::vector<Expr> arguments = argumentsOf(call, path, false);
  const Scope caller = path.scope;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const VariableId parameter = book_.routines[callee].parameters[index];
    if (book_.variables[parameter].kind == model::Variable::Kind::Reference) {
      path.scope.aliases[parameter] = std::move(arguments[index]);
    } else {
      flow_.declare(path, parameter, std::move(arguments[index]));
    }
  }
  std::vector<Variant> returns = spellOut(callee, std::move(path));
  for (Variant& each : returns) {
    std::erase_if(each.path.scope.values,
                  [&](const auto& entry) { return !caller.values.contains(entry.first); });
    each.path.scope.aliases = caller.aliases;
  }
  return returns;
}

/// Wording gives an empty text for a result that the call cannot have.
std::optional<Expr> Planner::certainResultOf(const Expr& call) {
  if (call.type != model::kBool) return std::nullopt;
  for (const bool result : {false, true}) {
    const std::optional<Expr> words =
        evaluator_.perform(*wordings_.of(call.value), argumentsOfWording(call, result)).result;
    if (words && isFalse(*words)) return truthOf(!result);
  }
  return std::nullopt;
}

std::vector<Variant> Planner::follow(const Expr& call, Path path) {
  std::vector<Expr> arguments = argumentsOf(call, path, true);
  if (wordings_.isSilent(call.value)) return {{std::move(path)}};

  Expr residue{.op = Op::Call, .type = call.type, .value = call.value};
  for (const Expr& source : call.operands) {
    Expr& argument = arguments[source.value];
    Expr part{.op = Op::Part, .type = source.type, .value = source.value, .operands = {argument}};
    const VariableId parameter = book_.routines[call.value].parameters[source.value];
    if (book_.variables[parameter].kind == model::Variable::Kind::Reference) {
      const Expr place = flow_.onPaper(path, argument);
      part.operands = {evaluator_.evaluate(argument, path.scope), place};
    } else if (argument.type == model::kText) {
      part.operands.front() = settled(argument);
    }
    residue.operands.push_back(std::move(part));
  }

  std::vector<Variant> variants =
      flow_.split({std::move(path), {std::move(residue)}}, findChoiceOfThings);
  for (auto& [each, values] : variants) {
    Follow step{std::move(values.front())};
    const std::optional<Expr> certain = certainResultOf(step.call);
    if (call.type != model::kNothing && !certain) step.result = flow_.addResult(step.call);
    values.front() = step.result ? simple_.read(*step.result) : certain.value_or(Expr{});
    flow_.emit(each, std::move(step));
  }
  return variants;
}

}  // namespace ff::paper
