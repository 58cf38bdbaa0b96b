#include "compiler/publish/paper/plan/FlowBuilder.h"

#include <algorithm>

#include "compiler/publish/paper/plan/Answers.h"
#include "compiler/publish/paper/plan/NotOnPaper.h"

namespace ff::paper {

using model::Op;

namespace {

/// It also bounds how deep the layout recurses.
constexpr std::size_t kMaxBlocksOfSection = 2'000;
constexpr std::size_t kMaxVariants = 24;

bool isRiddle(const Expr& value) {
  constexpr std::int64_t kMostThatIsAChoice = 6;
  const auto range = rangeOf(value);
  if (value.op == Op::AskText) return true;
  return value.op == Op::AskNumber && range &&
         std::int64_t{range->second} - range->first >= kMostThatIsAChoice;
}

}  // namespace

Path FlowBuilder::begin(RoutineId owner, std::optional<SectionId> block) {
  owner_ = owner;
  blocksLeft_ = kMaxBlocksOfSection;
  origin = {edition_.book.routines[owner].range};
  return block ? Path{*block, {.section = block}} : branchFrom({}, truthOf(true));
}

Path FlowBuilder::branchFrom(const Path& path, const Expr& condition) {
  if (blocksLeft_-- == 0) throw TooLong{};
  Path branch = path;
  branch.block = edition_.sections.size();
  edition_.sections.push_back({owner_});
  assume(branch.scope.facts, condition);
  return branch;
}

void FlowBuilder::emit(Path& path, decltype(Step::node) node) {
  if (const auto* change = std::get_if<Change>(&node)) {
    Effects effects;
    effects.writes.add(*cellOf(change->place));
    forget(path, effects);
  } else if (const auto* follow = std::get_if<Follow>(&node)) {
    forget(path, effects_.of(follow->call));
  }
  blockOf(path).steps.push_back({origin, std::move(node)});
}

Cells FlowBuilder::writtenBy(const Path& path, const Effects& code) const {
  Cells written;
  for (Cell cell : code.writes.all()) {
    if (const auto alias = path.scope.aliases.find(cell.variable);
        alias != path.scope.aliases.end()) {
      const Cell shared = *cellOf(alias->second);
      cell = alias->second.op == Op::Variable ? Cell{shared.variable, cell.part} : shared;
    }
    written.add(cell);
    if (const auto home = homes_.find(cell.variable); home != homes_.end())
      written.add({home->second, cell.part});
  }
  if (code.hasMenu && path.scope.section) written.add(writtenByActions);
  if (written.touches(watched)) written.add(writtenByWhens);
  return written;
}

void FlowBuilder::forget(Path& path, const Effects& code) const {
  if (path.scope.facts.empty()) return;
  const Cells written = writtenBy(path, code);
  std::erase_if(path.scope.facts,
                [&](const Expr& fact) { return written.touches(effects_.of(fact).reads); });
}

// ---- Forks and joins

Fork FlowBuilder::fork(Path path, const Expr& condition) {
  if (condition.isConstant())
    return isTrue(condition) ? Fork{{std::move(path)}, {}} : Fork{{}, {std::move(path)}};
  if (std::optional<Fork> puzzle = forkOnAnswer(path, condition)) return std::move(*puzzle);
  Path yes = branchFrom(path, condition);
  Path no = branchFrom(path, simple_.negation(condition));
  emit(path, Cases{{{condition, turnTo(yes)}, {std::nullopt, turnTo(no)}}});
  return {{std::move(yes)}, {std::move(no)}};
}

/// "If your answer is 9" would give the answer away.
std::optional<Fork> FlowBuilder::forkOnAnswer(Path& path, const Expr& condition) {
  const bool isNegated = condition.op == Op::Not;
  const Expr& test = isNegated ? condition.operands.front() : condition;
  const std::optional<Riddle> riddle = riddleOf(test, simple_);
  if (!riddle || !riddles_.contains(riddle->given.value)) return std::nullopt;

  Fork fork{{}, {branchFrom(path, simple_.negation(test))}};
  Puzzle puzzle{.number = riddle->given, .otherwise = turnTo(fork.no.front())};
  for (const auto& [number, isGiven] : riddle->answers) {
    fork.yes.push_back(branchFrom(path, isGiven));
    puzzle.answers.push_back({number, fork.yes.back().block});
    if (riddle->given.type == model::kText) puzzle.answers.back().spelling = isGiven;
  }
  emit(path, std::move(puzzle));
  if (isNegated) std::swap(fork.yes, fork.no);
  return fork;
}

std::optional<Path> FlowBuilder::join(Paths paths) {
  if (paths.empty()) return std::nullopt;
  if (paths.size() == 1) return std::move(paths.front());
  const auto isEverywhere = [&](const auto& holds) { return std::ranges::all_of(paths, holds); };
  std::vector<VariableId> locals;
  for (const auto& entry : paths.front().scope.values) locals.push_back(entry.first);
  for (const VariableId local : locals) {
    if (isEverywhere([&](const Path& path) { return path.scope.values.contains(local); })) {
      reconcile(paths, local);
    } else {
      paths.front().scope.values.erase(local);
    }
  }

  Path joined = branchFrom(paths.front(), truthOf(true));
  std::erase_if(joined.scope.facts, [&](const Expr& fact) {
    return !isEverywhere(
        [&](const Path& path) { return isTrue(simple_.given(fact, path.scope.facts)); });
  });
  for (Path& path : paths) emit(path, Turn{joined.block});
  return joined;
}

void FlowBuilder::reconcile(Paths& paths, VariableId local) {
  const auto agree = [&] {
    return std::ranges::all_of(paths, [&](const Path& path) {
      return path.noted.contains(local) == paths.front().noted.contains(local) &&
             areSame(path.scope.values.at(local), paths.front().scope.values.at(local));
    });
  };
  if (agree()) return;
  for (Path& path : paths) keepOnPaper(path, local);
  if (!agree()) paths.front().scope.values[local] = simple_.read(homes_.at(local));
}

std::vector<Variant> FlowBuilder::split(Variant variant,
                                        const std::function<const Expr*(const Expr&)>& findChoice) {
  std::vector<Variant> done;
  for (std::vector<Variant> pending = {std::move(variant)}; !pending.empty();) {
    Variant next = std::move(pending.back());
    pending.pop_back();
    const Expr* choice = nullptr;
    for (const Expr& value : next.values) choice = choice != nullptr ? choice : findChoice(value);
    if (choice == nullptr) {
      done.push_back(std::move(next));
      continue;
    }
    if (done.size() + pending.size() > kMaxVariants)
      throw NotOnPaper{"this can turn out in too many ways to print each of them"};
    const Expr condition = choice->operands.front();
    const auto add = [&](Paths& paths, bool holds) {
      for (Path& path : paths) {
        Variant& added = pending.emplace_back(Variant{std::move(path)});
        for (const Expr& value : next.values)
          added.values.push_back(simple_.replace(value, condition, truthOf(holds)));
        blockOf(added.path).isGuarded = true;
      }
    };
    Fork ways = fork(std::move(next.path), condition);
    add(ways.no, false);
    add(ways.yes, true);
  }
  return done;
}

// ---- Notes

VariableId FlowBuilder::addNote(model::TypeId type) {
  return edition_.book.add(model::Variable{.type = type, .range = origin.range});
}

/// A number that the reader makes up without dice, such as a sum of keys, is an answer too.
VariableId FlowBuilder::addResult(const Expr& call) {
  const VariableId variable = addNote(call.type);
  const Effects& effects = effects_.ofCalling(call.value);
  if (call.type == model::kInt && effects.asks && !effects.rolls) riddles_.insert(variable);
  return variable;
}

Expr FlowBuilder::note(Path& path, Expr value) {
  const VariableId variable = addNote(value.type);
  if (isRiddle(value)) riddles_.insert(variable);
  const Expr kept = simple_.read(variable);
  if (const auto range = rangeOf(value)) {
    assume(path.scope.facts,
           simple_.make(Op::GreaterEqual, model::kBool, {kept, numberOf(range->first)}));
    assume(path.scope.facts,
           simple_.make(Op::LessEqual, model::kBool, {kept, numberOf(range->second)}));
  }
  emit(path, Note{variable, std::move(value)});
  return kept;
}

bool FlowBuilder::canChange(const Expr& value) {
  if (isKnown(value)) return false;
  return std::ranges::any_of(effects_.of(value).reads.all(), [&](Cell cell) {
    return edition_.book.variables[cell.variable].isGlobal() || allHomes_.touches(cell);
  });
}

Expr FlowBuilder::hold(Path& path, Expr value, const Effects& later) {
  if (isKnown(value) || !writtenBy(path, later).touches(effects_.of(value).reads)) return value;
  if (value.op == Op::Choose || value.op == Op::Build || value.op == Op::Part ||
      value.op == Op::Join || value.op == Op::Show) {
    for (Expr& operand : value.operands) operand = hold(path, std::move(operand), later);
    return value;
  }
  return note(path, std::move(value));
}

void FlowBuilder::declare(Path& path, VariableId local, Expr value) {
  path.scope.values[local] = std::move(value);
  path.noted.erase(local);
  homes_.erase(local);
}

void FlowBuilder::keepOnPaper(Path& path, VariableId local) {
  Expr& value = path.scope.values.at(local);
  if (!homes_.contains(local)) {
    homes_[local] = addNote(value.type);
    allHomes_.add({homes_[local]});
  }
  if (!path.noted.insert(local).second) return;
  emit(path, Note{homes_[local], value});
  value = evaluator_.withFixedParts(homes_[local], value, local);
}

Expr FlowBuilder::onPaper(Path& path, Expr place) {
  const VariableId root = *place.root();
  if (edition_.book.variables[root].isGlobal()) return place;
  if (!path.scope.values.contains(root)) throw NotOnPaper{};
  keepOnPaper(path, root);
  return simple_.replace(place, simple_.read(root), simple_.read(homes_.at(root)));
}

}  // namespace ff::paper
