#include "compiler/publish/paper/wording/Ledger.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/plan/NotOnPaper.h"
#include "runtime/support/Unicode.h"

namespace ff::paper {

using model::Op;

namespace {

/// They begin again with a number after them.
std::string letterAt(std::string_view letters, std::size_t index) {
  const std::size_t round = index / letters.size();
  return letters[index % letters.size()] + (round == 0 ? "" : std::to_string(round + 1));
}

bool isProse(const Step& step) {
  return std::holds_alternative<Tell>(step.node) || std::holds_alternative<Options>(step.node) ||
         std::holds_alternative<End>(step.node);
}

bool isFixedMember(const Expr& place) {
  return (place.op == Op::InSet || place.op == Op::Element) &&
         place.operands[0].op == Op::Variable && place.operands[1].isConstant();
}

bool hasOtherNotes(const model::Book& book, const Expr& value, std::optional<VariableId> latest) {
  const auto isOtherNote = [&](const Expr& part) {
    return part.op == Op::Variable && !book.variables[part.value].isGlobal() &&
           static_cast<VariableId>(part.value) != latest;
  };
  return value.op != Op::Call && findPart(value, isOtherNote) != nullptr;
}

}  // namespace

std::string labelOf(const model::Variable& stat, bool withGroup) {
  std::string label = stat.label.empty() ? stat.name : stat.label;
  if (stat.label.empty()) std::ranges::replace(label, '_', ' ');
  return unicode::printable(
      withGroup && !stat.group.empty() ? fmt::format("{} ({})", label, stat.group) : label);
}

Ledger::Ledger(Edition& edition, Phrasebook& words)
    : book_(edition.book),
      words_(words),
      simple_(edition.book),
      waysBack_(book_.waysBack.begin(), book_.waysBack.end()) {
  forEachStepList(std::as_const(edition), [&](const Steps& steps) { survey(steps, std::nullopt); });
  for (const StandingRule& rule : edition.rules) keep(rule.condition);
  for (const model::Item& item : book_.items) takenWords_.insert(unicode::folded(item.label));
  for (const model::Type& type : book_.types.all()) {
    for (const std::string& member : type.members) takenWords_.insert(unicode::folded(member));
  }
}

/// A record that only worded procedures look into is theirs to describe.
void Ledger::keep(const Expr& value) {
  if (book_.types[value.type].kind == model::TypeKind::Record) return;
  if (const std::optional<Cell> cell = cellOf(value)) {
    noteWholeUses(value);
    return kept_.add(*cell);
  }
  for (const Expr& operand : value.operands) keep(operand);
}

void Ledger::noteWholeUses(const Expr& value) {
  if (isFixedMember(value)) return;
  if (value.op == Op::Variable) usedWhole_.insert(value.value);
  for (const Expr& operand : value.operands) noteWholeUses(operand);
}

Cell Ledger::cellFor(const Expr& place) const {
  return isKeptApart(place) ? Cell{*place.root(), place.operands[1].value} : *cellOf(place);
}

bool Ledger::isKeptApart(const Expr& place) const {
  return isFixedMember(place) && book_.types[place.type].isScalar() &&
         !usedWhole_.contains(*place.root()) &&
         book_.variables[*place.root()].kind == model::Variable::Kind::Hidden;
}

void Ledger::survey(const Steps& steps, std::optional<VariableId> latest) {
  const auto letterNotesIn = [&](const Expr& value, std::optional<VariableId> except) {
    forEachPart(value, [&](const Expr& part) {
      const auto variable = static_cast<VariableId>(part.value);
      if (part.op == Op::Variable && !book_.variables[variable].isGlobal() && variable != except)
        lettered_.insert(variable);
    });
  };
  const Note* question = nullptr;
  for (const Step& step : steps) {
    forEachValue(step, [&](const Expr& value) {
      keep(value);
      // "If X is the result" would be an odd way to compare two rolls.
      const bool hasOthers = hasOtherNotes(book_, value, latest);
      letterNotesIn(value, isProse(step) || hasOthers ? std::nullopt : latest);
    });
    if (const auto* change = std::get_if<Change>(&step.node)) {
      survey(*change, question);
      letterNotesIn(change->place, std::nullopt);
    }
    const auto* note = std::get_if<Note>(&step.node);
    question = note != nullptr && note->value.op == Op::AskText ? note : nullptr;
    if (note != nullptr) latest = note->variable;
    if (note != nullptr && isWayBack(note->value)) waysBack_.insert(note->variable);
    if (const auto* follow = std::get_if<Follow>(&step.node)) latest = follow->result;
    bool hasArms = false;
    forEachArm(step, [&](const Steps& arm) {
      survey(arm, latest);
      hasArms = true;
    });
    if (hasArms) latest.reset();
  }
}

/// `question` is that of a text that has just been asked for, or null.
void Ledger::survey(const Change& change, const Note* question) {
  keep(change.place);
  if (change.kind == Change::Kind::Subtract) spent_.add(*cellOf(change.place));
  if (question != nullptr && change.place.op == Op::Variable && change.amount.type == model::kText)
    questions_.emplace(change.place.value, simple_.knownWordsOf(question->value.operands.front()));
}

bool Ledger::readsKept(const Expr& value) {
  return findPart(value, [&](const Expr& part) {
           const std::optional<Cell> cell = cellOf(part);
           const bool isRecord = book_.types[part.type].kind == model::TypeKind::Record;
           return cell && !isRecord &&
                  (isKept(*cell) || isShownStat(book_.variables[cell->variable]));
         }) != nullptr;
}

bool Ledger::keepNamedFields() {
  const std::size_t before = kept_.all().size();
  for (const auto& [cell, entry] : entries_) {
    if (entry.kind == Kind::Letter && cell.part != Cell::kWhole) kept_.add(cell);
  }
  return kept_.all().size() > before;
}

const Ledger::Entry& Ledger::entryOf(const Expr& place) {
  const bool isField = place.op == Op::Field && place.operands.front().op == Op::Variable;
  if (place.op != Op::Variable && !isField && !isKeptApart(place))
    throw NotOnPaper{"a reader cannot be told which part of a list or a record this is"};
  const model::Type& type = book_.types[place.type];
  if (type.kind == model::TypeKind::Record ||
      (type.isList() && !book_.types[type.element()].isScalar()))
    throw NotOnPaper{"a reader cannot keep a list of records or of lists on the sheet"};
  const Cell cell = cellFor(place);
  named.insert(cell);
  if (!entries_.contains(cell)) entries_[cell] = newEntry(cell, place.type);
  return entries_[cell];
}

Ledger::Entry Ledger::newEntry(Cell cell, model::TypeId type) {
  const model::Variable& variable = book_.variables[cell.variable];
  if (!variable.isGlobal()) return {Kind::Letter, letterAt("XYZWVUT", letters_[owner_]++)};
  const bool isInitial = variable.kind == model::Variable::Kind::Initial;
  const model::Variable& stat = isInitial ? book_.variables[cell.variable - 1] : variable;
  if (stat.kind == model::Variable::Kind::Stat && cell.part == Cell::kWhole)
    return {isInitial ? Kind::Initial : Kind::Stat, labelOf(stat)};
  if (type == model::kBool) return {Kind::Codeword, codewordFor(variable)};
  if (waysBack_.contains(cell.variable)) return {Kind::WayBack, plainTextOf(words_("ways_back"))};
  if (const auto question = questions_.find(cell.variable); question != questions_.end())
    return {Kind::Answer, unicode::printable(question->second)};
  return {Kind::Track,
          plainTextOf(words_("track", wordsOf(letterAt("ABCDEFGHJKLMNPQRS", tracks_++))))};
}

/// It goes by the variable's name, so that an edit of the book seldom changes it.
std::string Ledger::codewordFor(const model::Variable& variable) {
  const std::vector<std::string>& pool = words_.list("codewords");
  const std::size_t first = XXH3_64bits(variable.name.data(), variable.name.size()) % 1'000'003;
  for (std::size_t tries = 0;; ++tries) {
    const std::size_t round = tries / std::max<std::size_t>(pool.size(), 1);
    const std::string word = pool.empty() ? "" : pool[(first + tries) % pool.size()];
    std::string codeword =
        round == 0 && !pool.empty() ? word : fmt::format("{} {}", word, round + 1);
    if (takenWords_.insert(unicode::folded(codeword)).second) return codeword;
  }
}

}  // namespace ff::paper
