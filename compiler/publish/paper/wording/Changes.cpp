// The Instructor's words for notes and changes.

#include <algorithm>

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/wording/Instructor.h"
#include "runtime/support/Unicode.h"

namespace ff::paper {

using model::Op;

namespace {

/// A label in capitals is a score, which one gains and loses. Others read better added to.
bool isScore(const Text& label) {
  return plainTextOf(uncapitalised(label)) == plainTextOf(capitalised(label));
}

}  // namespace

// ---- Notes

std::size_t Instructor::addNote(std::span<const Step> steps, Said& said, Pieces& pieces) {
  const auto& note = std::get<Note>(steps.front().node);
  const Expr& value = note.value;
  const Expr kept = simple_.read(note.variable);
  const auto add = [&](Piece::Kind kind, Text words) {
    pieces.push_back({kind, {.text = std::move(words)}});
  };
  if (ledger_.isWayBack(value)) return 1;
  if (book_.types[value.type].kind == model::TypeKind::Record) {
    addRecord(note, pieces);
    return 1;
  }
  if (value.op == Op::AskText || value.op == Op::AskNumber) {
    addQuestion(steps, pieces);
  } else if (value.op != Op::Roll) {
    add(Piece::Kind::Phrase, words_("write_down", describer_.noun(value), describer_.name(kept)));
    return 1;
  }

  const Step* next = steps.size() > 1 ? &steps[1] : nullptr;
  const auto* change = next != nullptr ? std::get_if<Change>(&next->node) : nullptr;
  const bool hasLetter = ledger_.needsLetter(note.variable);
  if (value.op == Op::Roll) {
    if (change != nullptr && !hasLetter && addRollForScore(note, *change, pieces)) return 2;
    if (isRollTold(steps, said)) return 2;
    add(Piece::Kind::Phrase, describer_.roll(value));
  }
  if (hasLetter && value.op != Op::AskText) {
    add(Piece::Kind::Sequel, words_("call_it", describer_.name(kept)));
  } else if (change != nullptr && findPart(change->amount, [&](const Expr& part) {
                                    return areSame(part, kept);
                                  }) != nullptr) {
    const std::size_t count = pieces.size();
    addChange(*change, said, pieces);
    if (pieces.size() > count) pieces[count].kind = Piece::Kind::Sequel;
    return 2;
  }
  return 1;
}

void Instructor::addQuestion(std::span<const Step> steps, Pieces& pieces) {
  const Expr& question = std::get<Note>(steps.front().node).value;
  pieces.push_back(
      {Piece::Kind::Sentences, {.text = words_.sentence(proseOf(question.operands[0], origin_))}});
  const auto* puzzle = steps.size() > 1 ? std::get_if<Puzzle>(&steps[1].node) : nullptr;
  if (question.op == Op::AskText || (puzzle != nullptr && isAnswerItself(*puzzle))) return;
  const Text range = words_("ask_number", describer_.noun(question.operands[1]),
                            describer_.noun(question.operands[2]));
  pieces.push_back({Piece::Kind::Phrase, {.text = range}});
}

/// "Roll one die and add 6: this is your SKILL."
bool Instructor::addRollForScore(const Note& note, const Change& change, Pieces& pieces) {
  const bool hasBonus = change.amount.op == Op::Add && change.amount.operands[1].isConstant();
  if (owner_ != edition_.opening.owner || change.kind != Change::Kind::Set ||
      !areSame(hasBonus ? change.amount.operands[0] : change.amount, simple_.read(note.variable)))
    return false;
  Text roll = describer_.roll(note.value);
  if (hasBonus) roll = words_("and_add", roll, describer_.noun(change.amount.operands[1]));
  pieces.push_back(
      {Piece::Kind::Phrase, {.text = words_("roll_for", roll, describer_.noun(change.place))}});
  return true;
}

/// A book that was written for paper tells its own rolls, and where each result leads.
bool Instructor::isRollTold(std::span<const Step> steps, const Said& said) {
  const auto* table = steps.size() == 2 ? std::get_if<Cases>(&steps[1].node) : nullptr;
  const auto isLinked = [&](const Case& each) {
    return soleTurnOf(each.steps) != nullptr &&
           said.links.contains(soleTurnOf(each.steps)->section);
  };
  return table != nullptr && std::ranges::all_of(table->cases, isLinked) &&
         reader_.speaksOfRolling(said.prose);
}

void Instructor::addRecord(const Note& note, Pieces& pieces) {
  recordsSetOut_.insert(note.variable);
  std::vector<Expr> fields = simple_.partsOf(note.value);
  const std::vector<Expr> places = simple_.partsOf(simple_.read(note.variable));
  for (std::size_t field = 0; field < fields.size(); ++field) {
    if (!ledger_.isKept(*cellOf(places[field]))) continue;
    const Text phrase =
        words_("write_down", describer_.noun(fields[field]), describer_.name(places[field]));
    pieces.push_back({Piece::Kind::Phrase, {.text = phrase}});
    fields[field] = places[field];
  }
  if (const std::optional<RoutineId> wording = wordings_.ofRecord(note.value.type))
    addScript(describer_.read(*wording, std::move(fields)).script, pieces);
}

// ---- Changes

void Instructor::addChange(const Change& change, Said& said, Pieces& pieces) {
  if (change.kind == Change::Kind::Pick) return addPick(change, pieces);
  if (ledger_.isWayBack(change.place)) return addWayBack(change, pieces);
  Text words;
  if (change.place.op == Op::Count) {
    words = changeOfItem(change);
  } else if (change.kind == Change::Kind::Append ||
             (change.place.op == Op::InSet && !ledger_.isKeptApart(change.place))) {
    words = changeOfList(change, said);
  } else {
    words = change.kind == Change::Kind::Set ? setting(change) : changeOfNumber(change, said);
  }
  if (words.empty() || reader_.takeWords(said.prose, words)) return;
  Piece& piece = pieces.emplace_back(Piece{Piece::Kind::Phrase, {.text = std::move(words)}});
  if (change.place.op == Op::Count && areSame(change.amount, numberOf(1))) {
    piece.thing = describer_.thing(change.place.operands.front());
    piece.transfer = change.kind == Change::Kind::Add ? "give" : "take";
  }
}

/// The reader keeps them in a list, and so need not move each up or down as the game does.
void Instructor::addWayBack(const Change& change, Pieces& pieces) {
  if (ledger_.isWayBack(change.amount)) return;
  const Text phrase = words_("push", describer_.noun(change.amount), describer_.noun(change.place));
  pieces.push_back({Piece::Kind::Phrase, {.text = phrase}});
}

void Instructor::addPick(const Change& change, Pieces& pieces) {
  const Text order = words_("pick", describer_.noun(change.amount), describer_.noun(change.place));
  pieces.push_back({Piece::Kind::Sentences, {.text = order}});
  const Style style = change.allowsActions && hasActions_ ? Style::Choice : Style::Case;
  for (const Expr& label : change.limit.operands)
    pieces.push_back({Piece::Kind::Block, {style, describer_.text(label)}});
}

Text Instructor::changeOfList(const Change& change, Said& said) {
  const bool isSet = change.kind == Change::Kind::Set;
  const Expr& list = isSet ? change.place.operands[0] : change.place;
  const Expr& member = isSet ? change.place.operands[1] : change.amount;
  const Text entry = describer_.nounIn(list, member);
  const Text place = describer_.noun(list);
  if (isSet && isFalse(change.amount)) return words_("cross_out", entry, place);
  const bool isSaid =
      member.type != model::kInt && reader_.takeEntry(said.prose, plainTextOf(entry));
  return isSaid ? Text{} : words_("add", entry, place);
}

Text Instructor::changeOfItem(const Change& change) {
  const Expr& item = change.place.operands.front();
  const bool isGain = change.kind == Change::Kind::Add;
  if (!isGain && areSame(change.amount, change.place))
    return words_("take_all", describer_.thing(item));
  const Text thing = describer_.thing(item);
  const bool isOne = areSame(change.amount, numberOf(1));
  return words_(
      isGain ? "give" : "take",
      isOne ? thing : words_("several", describer_.noun(item), describer_.noun(change.amount)));
}

Text Instructor::changeOfNumber(const Change& change, Said& said) {
  const bool isGain = change.kind == Change::Kind::Add;
  const Text amount = describer_.noun(change.amount);
  const Text place = describer_.noun(change.place);
  Text words = words_(isGain ? "add" : "deduct", amount, place);
  if (change.place.op == Op::Default || ledger_.entryOf(change.place).kind != Ledger::Kind::Stat)
    return withLimit(std::move(words), change, place);

  const Text label = describer_.name(change.place);
  if (reader_.takeChange(said.prose, plainTextOf(amount), plainTextOf(label), isGain)) {
    words.clear();
  } else if (isScore(label) && change.amount.isConstant()) {
    words = words_(isGain ? "gain" : "lose", amount, label);
  }
  const auto ceiling = isGain ? ceilings_.find(change.place.value) : ceilings_.end();
  if (ceiling == ceilings_.end()) return withLimit(std::move(words), change, place);
  if (change.limitKind == Change::Limit::Soft && areSame(ceiling->second, change.limit))
    return words;
  // Only a procedure's wording can break the ceiling that the rules tell.
  if (change.limitKind == Change::Limit::None)
    return words_("beyond", words_("add", amount, place), describer_.noun(ceiling->second));
  return withLimit(std::move(words), change, place);
}

/// There are no words if the prose has told the change.
Text Instructor::withLimit(Text words, const Change& change, const Text& place) {
  if (change.limitKind == Change::Limit::None) return words;
  const Text limit = describer_.noun(change.limit);
  if (change.limitKind == Change::Limit::Soft)
    return words.empty() ? words_("ceiling", place, limit) : words_("up_to", words, limit);
  const Text cut = words_("cut_to", place, limit, change.kind == Change::Kind::Add);
  return words.empty() ? cut : words_("bracket", words, cut);
}

Text Instructor::setting(const Change& change) {
  if (change.place.op == Op::Default)
    return words_("set", describer_.noun(change.place), describer_.noun(change.amount));
  const Ledger::Kind kind = ledger_.entryOf(change.place).kind;
  const Expr* source = describer_.sourceOf(change.amount);
  if (kind == Ledger::Kind::Answer && source != nullptr) return words_("write_answer");
  if (change.amount.type == model::kBool && kind != Ledger::Kind::Letter) {
    return words_("tick",
                  kind == Ledger::Kind::Codeword ? describer_.noun(change.place)
                                                 : describer_.name(change.place),
                  isTrue(change.amount));
  }
  const Text place = describer_.noun(change.place);
  if (change.amount.op == Op::Build) {
    std::vector<Text> entries;
    for (const Expr& each : simple_.partsOf(change.amount))
      entries.push_back(describer_.nounIn(change.place, each));
    Text add = entries.empty() ? Text{} : words_("add", words_.series(entries, "and"), place);
    if (change.isStart) return add;
    return add.empty() ? words_("clear", place) : words_("and_then", words_("clear", place), add);
  }
  const Text value = describer_.nounIn(change.place, change.amount);
  const bool isOpening = owner_ == edition_.opening.owner && kind != Ledger::Kind::Letter;
  return words_(isOpening ? "start_with" : "set", place, value);
}

}  // namespace ff::paper
