// The Planner's loops. One with a few known turns is unrolled, and any other leads back to a
// section.

#include "compiler/publish/paper/plan/Planner.h"

namespace ff::paper {

using model::Op;

/// At the top, only what no turn of the loop changes is known.
Path Planner::beginLoop(Path entry, const Effects& effects) {
  const Cells written = flow_.writtenBy(entry, effects);
  for (const Cell cell : written.all()) {
    if (entry.scope.values.contains(cell.variable)) flow_.keepOnPaper(entry, cell.variable);
  }
  flow_.forget(entry, effects);
  Path top = flow_.branchFrom(entry, truthOf(true));
  flow_.emit(entry, Turn{top.block});
  return top;
}

/// The test is planned twice, so that what is known before the loop can settle the first.
Planner::Onward Planner::repeat(Path path, const Effects& effects,
                                const std::function<Fork(Path)>& test,
                                const std::function<Onward(Path)>& body,
                                const std::function<void(Path&)>& advance) {
  Fork first = test(std::move(path));
  Paths ends = std::move(first.no);
  Onward entry = flow_.join(std::move(first.yes));
  if (!entry) return flow_.join(std::move(ends));

  Path top = beginLoop(std::move(*entry), effects);
  const SectionId start = top.block;

  const std::size_t depth = frames_.size() - 1;
  frames_[depth].loops.emplace_back();
  Onward end = body(std::move(top));
  Loop loop = std::move(frames_[depth].loops.back());
  frames_[depth].loops.pop_back();
  if (end) loop.continues.push_back(std::move(*end));
  if (Onward next = flow_.join(std::move(loop.continues))) {
    advance(*next);
    Fork again = test(std::move(*next));
    for (Path& each : again.yes) flow_.emit(each, Turn{start});
    std::ranges::move(again.no, std::back_inserter(ends));
  }
  std::ranges::move(loop.breaks, std::back_inserter(ends));
  return flow_.join(std::move(ends));
}

Planner::Onward Planner::plan(const model::While& loop, Path path) {
  Effects effects = effects_.of(loop.body);
  effects.writes.add(effects_.of(loop.condition).writes);
  const auto body = [&](Path top) { return plan(loop.body, std::move(top)); };
  if (isPure(loop.condition)) {
    const auto holds = [&](Path each) { return test(loop.condition, std::move(each)); };
    return repeat(std::move(path), effects, holds, body, [](Path& /*next*/) {});
  }
  // A test that has steps of its own, such as a round of a fight, is printed only once.
  const auto always = [](Path each) { return Fork{{std::move(each)}, {}}; };
  const auto testThenBody = [&](Path top) {
    Fork ways = test(loop.condition, std::move(top));
    std::ranges::move(ways.no, std::back_inserter(frames_.back().loops.back().breaks));
    return plan(loop.body, std::move(ways.yes));
  };
  return repeat(std::move(path), effects, always, testThenBody, [](Path& /*next*/) {});
}

Planner::Onward Planner::plan(const model::For& loop, Path path) {
  constexpr std::size_t kMostToUnroll = 6;
  const Effects effects = effects_.of(loop.body);
  Expr first = value(loop.loop.first, path);
  // A loop over what is carried may take each thing as it comes to it, and still meet the rest.
  if (first.op != Op::Carried || effects.gives) first = flow_.hold(path, std::move(first), effects);
  std::optional<Expr> last;
  if (loop.loop.last) last = flow_.hold(path, value(*loop.loop.last, path), effects);

  if (loop.isChoosing && last->isConstant()) return pick(loop, last->value, std::move(path));

  const std::optional<std::vector<Entry>> turns = evaluator_.turnsOf(first, last);
  const bool isAuthors = !book_.routines[frames_.back().routine].isInLibrary;
  if (turns && (!last || !isAuthors || turns->size() <= kMostToUnroll))
    return unroll(loop, *turns, std::move(path));
  if (!last)
    throw NotOnPaper{"a reader cannot be told to do this for each entry of a list that changes"};
  return count(loop, first, *last, std::move(path));
}

Planner::Onward Planner::unroll(const model::For& loop, const std::vector<Entry>& turns,
                                Path path) {
  const VariableId variable = loop.loop.variable;
  const bool isShared = book_.variables[variable].kind == model::Variable::Kind::Reference;
  const Expr list = isShared ? placeOf(loop.loop.first, path) : Expr{};
  const std::size_t depth = frames_.size() - 1;
  frames_[depth].loops.emplace_back();
  Onward onward = std::move(path);
  for (Word index = 0; onward && index < std::ssize(turns); ++index) {
    if (isShared) {
      onward->scope.aliases[variable] =
          simple_.make(Op::Element, turns[index].value.type, {list, numberOf(index + 1)});
    } else {
      flow_.declare(*onward, variable, turns[index].value);
    }
    const Expr isThere = simple_.given(turns[index].isThere, onward->scope.facts);
    Fork ways = flow_.fork(std::move(*onward), isThere);
    Paths next = std::move(ways.no);
    if (Onward end = plan(loop.body, std::move(ways.yes))) next.push_back(std::move(*end));
    std::ranges::move(std::exchange(frames_[depth].loops.back().continues, {}),
                      std::back_inserter(next));
    onward = flow_.join(std::move(next));
  }
  Paths ends = std::move(frames_[depth].loops.back().breaks);
  frames_[depth].loops.pop_back();
  if (onward) ends.push_back(std::move(*onward));
  return flow_.join(std::move(ends));
}

/// `choose(set, count)` is one instruction, rather than the same menu again and again.
Planner::Onward Planner::pick(const model::For& loop, Word count, Path path) {
  const model::Choice& choice = std::get<model::Menu>(loop.body.front().node).choices.front();
  const Expr& set = std::get<model::Assign>(choice.body.front().node).target.operands.front();
  Change step{Change::Kind::Pick, flow_.onPaper(path, placeOf(set, path)), numberOf(count)};
  step.limit.op = Op::Phrase;
  step.allowsActions = book_.routines[frames_.back().routine].kind == model::Routine::Kind::Section;
  flow_.forget(path, {.hasMenu = step.allowsActions});
  for (Variant& member : repeatsOf(choice, path))
    step.limit.operands.push_back(labelOf(choice.label, std::move(member.path)));
  flow_.emit(path, std::move(step));
  return path;
}

/// The reader keeps count of the turns.
Planner::Onward Planner::count(const model::For& loop, Expr first, Expr last, Path path) {
  const VariableId counter = book_.add(model::Variable{.name = "turn", .type = model::kInt});
  evaluator_.changingCells().add({counter});
  Effects effects = effects_.of(loop.body);
  effects.writes.add({counter});
  flow_.declare(path, counter, std::move(first));

  const auto holds = [&](Path each) {
    const Expr condition =
        simple_.make(Op::LessEqual, model::kBool, {each.scope.values.at(counter), last});
    return flow_.fork(std::move(each), condition);
  };
  const auto body = [&](Path top) {
    flow_.declare(top, loop.loop.variable, top.scope.values.at(counter));
    return plan(loop.body, std::move(top));
  };
  const auto advance = [&](Path& next) {
    store(next, simple_.read(counter), Op::Add, numberOf(1));
  };
  return repeat(std::move(path), effects, holds, body, advance);
}

}  // namespace ff::paper
