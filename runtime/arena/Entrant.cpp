#include "runtime/arena/Entrant.h"

#include <fmt/core.h>

#include <cstring>
#include <utility>

#include "vm/arena/ScriptHost.h"

namespace ff {
namespace {

/// Many times what the longest script needs for a turn, and still only a moment.
constexpr std::int64_t kStepsPerTurn = 10'000'000;

const format::Variable* findVariable(const Book& book, std::string_view name, std::size_t bytes) {
  for (const format::Variable* variable : *book.data().variables()) {
    if (variable->name()->string_view() == name &&
        book.slotsOfType(variable->type()) * sizeof(Word) == bytes)
      return variable;
  }
  return nullptr;
}

}  // namespace

std::optional<Entrant> Entrant::of(std::string name, Book book) {
  const format::Script* script = book.data().script();
  if (script == nullptr) return std::nullopt;
  Entrant entrant;
  entrant.name_ = std::move(name);
  entrant.character_ = static_cast<arena::Character>(script->character());
  entrant.stage_ = static_cast<arena::Stage>(script->stage());
  entrant.bout_ = findVariable(book, arena::kBoutVariable, sizeof(arena::Bout));
  entrant.order_ = findVariable(book, arena::kOrderVariable, sizeof(arena::Order));
  entrant.book_ = std::move(book);
  const bool isValid = std::ranges::count(arena::kCharacters, entrant.character_) > 0 &&
                       std::ranges::count(arena::kStages, entrant.stage_) > 0 &&
                       entrant.bout_ != nullptr && entrant.order_ != nullptr;
  return isValid ? std::optional(std::move(entrant)) : std::nullopt;
}

Entrant Entrant::dummy() {
  Entrant entrant;
  entrant.name_ = "dummy";
  return entrant;
}

std::vector<const format::ScriptLine*> Entrant::ruleAt(Word line) const {
  if (!book_) return {};
  const auto& lines = *book_->data().script()->lines();
  // NOLINTNEXTLINE(modernize-use-ranges): the iterators of FlatBuffers do not make a range.
  auto at = std::partition_point(lines.begin(), lines.end(), [&](const format::ScriptLine* each) {
    return std::cmp_less(each->number(), line);
  });
  if (at == lines.end() || std::cmp_not_equal(at->number(), line)) return {};
  std::vector<const format::ScriptLine*> rule = {*at};
  while (at != lines.begin() && rule.front()->level() > 0) {
    --at;
    if (at->level() < rule.front()->level()) rule.insert(rule.begin(), *at);
  }
  return rule;
}

ScriptRunner::ScriptRunner(const Entrant& entrant) : entrant_(&entrant) {
  if (entrant.book_)
    runToQuestion(machine_.emplace(*entrant.book_, GameOptions{.stepLimit = kStepsPerTurn}));
}

void ScriptRunner::decide(arena::Bout& bout) {
  if (!machine_) return;
  std::memcpy(machine_->slotsOf(*entrant_->bout_).data(), &bout, sizeof bout);
  machine_->answer(arena::kTakeTurn);
  runToQuestion(*machine_);
  std::memcpy(static_cast<void*>(&bout.order), machine_->slotsOf(*entrant_->order_).data(),
              sizeof bout.order);
  if (!arena::isValid(bout)) {
    throw ScriptError(fmt::format(
        "`{}` gave an order that the arena does not know; compile it again", entrant_->name()));
  }
}

void ScriptRunner::runToQuestion(Machine& machine) const {
  if (machine.runTextFree() == Signal::AskNumber) return;
  throw ScriptError(
      fmt::format("`{}` stopped without giving an order; compile it again", entrant_->name()));
}

}  // namespace ff
