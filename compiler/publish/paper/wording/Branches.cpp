// The Instructor's words for conditions, choices and puzzles.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/wording/Instructor.h"
#include "runtime/support/Unicode.h"

namespace ff::paper {

using model::Op;

namespace {

/// "1, 2 or 5 to 8"
Text wordsForRolls(const std::vector<Word>& rolls, Phrasebook& words) {
  std::vector<Text> parts;
  const auto number = [&](std::size_t at) { return wordsOf(std::to_string(rolls[at])); };
  for (std::size_t first = 0, last = 0; first < rolls.size(); first = ++last) {
    while (last + 1 < rolls.size() && rolls[last + 1] == rolls[last] + 1) ++last;
    if (last - first < 2) last = first;
    parts.push_back(last == first ? number(first) : words("range", number(first), number(last)));
  }
  return words.series(parts, "or");
}

bool linksTo(const Text& text, SectionId section) {
  return std::ranges::any_of(
      text, [&](const Run& run) { return run.kind == Run::Kind::Link && run.section == section; });
}

bool isMove(const Step& step) {
  return std::holds_alternative<Turn>(step.node) || std::holds_alternative<TurnToNoted>(step.node);
}

/// The sum that a condition compares with a constant, if it does.
const Expr* sumTestedBy(const Expr& condition) {
  const Expr& test = condition.op == Op::Not ? condition.operands.front() : condition;
  if ((test.op != Op::GreaterEqual && test.op != Op::Equal) || !test.operands[1].isConstant())
    return nullptr;
  const Expr& number = test.operands.front();
  return number.op == Op::Add || number.op == Op::Subtract ? &number : nullptr;
}

/// The list or set that the option adds to, if all that it does is add what that lacks.
const Expr* listGrownBy(const Option& option, const Simplifier& simple) {
  const auto* change =
      option.steps.size() == 1 ? std::get_if<Change>(&option.steps.front().node) : nullptr;
  if (change == nullptr || option.once || option.condition.op != Op::Not) return nullptr;
  const Expr& isThere = option.condition.operands.front();
  const bool addsIt =
      change->kind == Change::Kind::Append
          ? isThere.op == Op::Contains && areSame(isThere.operands[0], change->place) &&
                areSame(isThere.operands[1], change->amount)
          : isThere.op == Op::InSet && areSame(isThere, change->place) && isTrue(change->amount);
  return addsIt && simple.shown(option.label) == simple.shown(isThere.operands[1])
             ? &isThere.operands.front()
             : nullptr;
}

}  // namespace

// ---- Conditions

std::size_t Instructor::addCases(std::span<const Step> steps, Pieces& pieces) {
  std::vector<Case> cases = std::get<Cases>(steps.front().node).cases;
  std::size_t taken = 1;
  const bool allLeave = std::ranges::all_of(cases, alwaysLeaves, &Case::steps);
  const bool endsWording = depthOfWording_ && steps.size() == 1;
  if (cases.back().condition && allLeave && !endsWording) {
    // Inside a sentence, "read on" would have nothing to point to.
    const bool takesRest = depth_ > 0 || (steps.size() == 2 && isMove(steps[1]));
    cases.push_back({std::nullopt, takesRest ? Steps(steps.begin() + 1, steps.end()) : Steps{}});
    taken += cases.back().steps.size();
  }
  putFirstVisitFirst(cases);
  const std::optional<std::vector<Text>> rolls = rollsOf(cases);
  if (!rolls) workOutOnce(cases, pieces);
  std::vector<Text> leads;
  std::vector<Pieces> arms;
  leads.reserve(cases.size());
  arms.reserve(cases.size());
  for (std::size_t index = 0; index < cases.size(); ++index)
    leads.push_back(rolls ? words_("on", (*rolls)[index]) : leadOf(cases, index));
  ++depth_;
  for (const Case& each : cases) arms.push_back(piecesOf(each.steps));
  --depth_;
  addLines(leads, std::move(arms), pieces);
  return taken;
}

void Instructor::putFirstVisitFirst(std::vector<Case>& cases) const {
  Expr& test = *cases.front().condition;
  if (cases.size() != 2 || cases.back().condition || cases.back().steps.empty() ||
      test.op != Op::GreaterEqual || test.operands.front().op != Op::Visits)
    return;
  test = simple_.negation(test);
  std::swap(cases.front().steps, cases.back().steps);
}

/// A sum that several cases test is given only once.
void Instructor::workOutOnce(std::vector<Case>& cases, Pieces& pieces) {
  const Expr* first = sumTestedBy(*cases.front().condition);
  const auto testsIt = [&](const Case& each) {
    const Expr* tested = each.condition ? sumTestedBy(*each.condition) : first;
    return tested != nullptr && areSame(*tested, *first);
  };
  if (first == nullptr || cases.size() < 2 || !cases[1].condition ||
      !std::ranges::all_of(cases, testsIt))
    return;

  const Expr sum = *first;
  pieces.push_back({Piece::Kind::Phrase, {.text = words_("work_out", describer_.noun(sum))}});
  const Expr total = describer_.numberCalled(words_("that_total"));
  for (Case& each : cases) {
    if (each.condition) each.condition = simple_.replace(*each.condition, sum, total);
  }
}

/// The totals that lead to each case, if all that they test is the roll that has just been made.
std::optional<std::vector<Text>> Instructor::rollsOf(const std::vector<Case>& cases) {
  constexpr std::int64_t kMostTotals = 200;
  const Expr* note =
      findPart(*cases.front().condition, [](const Expr& part) { return part.op == Op::Variable; });
  const Expr* roll = note != nullptr ? describer_.sourceOf(*note) : nullptr;
  const auto range = roll != nullptr && roll->op == Op::Roll ? rangeOf(*roll) : std::nullopt;
  if (!range || range->second > kMostTotals || ledger_.needsLetter(note->value))
    return std::nullopt;

  std::vector<std::vector<Word>> totals(cases.size());
  for (Word total = range->first; total <= range->second; ++total) {
    for (std::size_t index = 0; index < cases.size(); ++index) {
      const Expr holds =
          simple_.replace(cases[index].condition.value_or(truthOf(true)), *note, numberOf(total));
      if (!holds.isConstant()) return std::nullopt;
      if (isFalse(holds)) continue;
      totals[index].push_back(total);
      break;
    }
  }
  if (std::ranges::any_of(totals, [](const std::vector<Word>& each) { return each.empty(); }))
    return std::nullopt;
  std::vector<Text> words;
  words.reserve(totals.size());
  for (const std::vector<Word>& each : totals) words.push_back(wordsForRolls(each, words_));
  return words;
}

Text Instructor::leadOf(const std::vector<Case>& cases, std::size_t index) {
  if (const std::optional<Expr>& condition = cases[index].condition) {
    const Text lead = words_("if", describer_.clause(*condition).words);
    return index == 0 ? lead : words_("comma", words_("otherwise"), lead);
  }
  // "If you are Unlucky" is clearer than "otherwise".
  const Expr& first = *cases.front().condition;
  const Expr& tested = first.op == Op::Not ? first.operands.front() : first;
  const bool hasOwnWords = index == 1 && describer_.sourceOf(tested) != nullptr;
  return hasOwnWords ? words_("if", describer_.clause(first, false).words) : words_("otherwise");
}

/// Short lines run on in the paragraph, and others are a list.
void Instructor::addLines(const std::vector<Text>& leads, std::vector<Pieces> arms,
                          Pieces& pieces) {
  const auto isPhrase = [](const Piece& piece) { return piece.kind <= Piece::Kind::Move; };
  bool runsOn = leads.size() <= 3;
  for (Pieces& arm : arms) {
    if (arm.empty()) arm.push_back({Piece::Kind::Move, {.text = words_("read_on")}});
    runsOn = runsOn && std::ranges::all_of(arm, isPhrase);
  }
  for (std::size_t index = 0; index < leads.size(); ++index) {
    pieces.push_back({runsOn || depth_ > 0 ? Piece::Kind::Sentences : Piece::Kind::Block,
                      {Style::Case, after(leads[index], arms[index])},
                      true,
                      index > 0 && index + 1 == leads.size()});
  }
}

// ---- Choices

void Instructor::addOptions(const Options& menu, const Said& said, Pieces& pieces) {
  const Option& first = menu.options.front();
  const bool isOnlyWayOn = menu.options.size() == 1 && isTrue(first.condition) && !first.once;
  const bool isMarked = menu.allowsActions || !hasActions_;
  const Turn* turn = soleTurnOf(first.steps);
  if (isOnlyWayOn && !(hasActions_ && isMarked) && turn != nullptr &&
      said.links.contains(turn->section) && pieces.back().kind == Piece::Kind::Block)
    return;

  if (!(hasActions_ && isMarked) && addPickOfOne(menu, pieces)) return;

  const bool isEnglish =
      edition_.pages.language == "en" || edition_.pages.language.starts_with("en-");
  const bool isInfinitive =
      isEnglish && std::ranges::all_of(menu.options, [&](const Option& option) {
        return startsWithEnglishVerb(wordsOf(simple_.knownWordsOf(option.label)));
      });
  const bool allGoOn = std::ranges::none_of(menu.options, alwaysLeaves, &Option::steps);
  if ((allGoOn || !isMarked) && menu.options.size() > 1)
    pieces.push_back({Piece::Kind::Sentences, {.text = words_("choose_one")}});

  ++depth_;
  for (const Option& option : menu.options) {
    try {
      pieces.push_back(
          {Piece::Kind::Block,
           {isMarked ? Style::Choice : Style::Case, lineOf(option, isInfinitive, allGoOn)}});
    } catch (const NotOnPaper& fault) {
      refusals_.report(option.origin, fault);
    }
  }
  const Pieces otherwise = menu.otherwise ? piecesOf(*menu.otherwise) : Pieces{};
  --depth_;
  if (menu.otherwise && !(allGoOn && otherwise.empty()))
    addLines({words_("no_choice")}, {otherwise}, pieces);
}

/// For a menu that does by hand what `choose` does.
bool Instructor::addPickOfOne(const Options& menu, Pieces& pieces) {
  const Expr* list = listGrownBy(menu.options.front(), simple_);
  if (list == nullptr || (menu.otherwise && !menu.otherwise->empty()) ||
      ledger_.entryOf(*list).kind != Ledger::Kind::Stat)
    return false;
  std::vector<Text> members;
  for (const Option& option : menu.options) {
    const Expr* grown = listGrownBy(option, simple_);
    if (grown == nullptr || !areSame(*grown, *list)) return false;
    members.push_back(describer_.text(option.label));
  }
  pieces.push_back(
      {Piece::Kind::Phrase,
       {.text = words_("pick_one", describer_.noun(*list), words_.series(members, "or"))}});
  return true;
}

Text Instructor::onlyIf(const Text& label, const Text& condition) {
  return endsSentence(label) ? words_("bracket", label, words_("if", condition))
                             : words_("only_if", label, condition);
}

Text Instructor::lineOf(const Option& option, bool isInfinitive, bool allGoOn) {
  const Text label = proseOf(option.label, option.origin);
  Pieces steps = piecesOf(option.steps, {unicode::folded(plainTextOf(label))});
  const Turn* turn = soleTurnOf(option.steps);
  const bool saysItAll = turn != nullptr && linksTo(label, turn->section);
  if (saysItAll) steps.clear();
  if (steps.empty() && !allGoOn && !saysItAll)
    steps.push_back({Piece::Kind::Move, {.text = words_("read_on")}});

  const std::optional<Clause> condition =
      isTrue(option.condition) ? std::nullopt : std::optional(describer_.clause(option.condition));
  const bool runsOn = isInfinitive && !steps.empty() && steps.front().kind <= Piece::Kind::Move;
  Text lead = withoutFullStop(label);
  if (runsOn) {
    lead = uncapitalised(std::move(lead));
    lead = condition ? words_("if_wish", condition->words, lead, condition->isAboutReader)
                     : words_("to", lead);
  } else if (condition) {
    lead = onlyIf(lead, condition->words);
  }
  Text line =
      steps.empty() ? words_.sentence(lead) : after(lead, steps, runsOn ? "comma" : "colon");
  if (option.once) {
    describer_.mentions.hasOnces = true;
    line.insert(line.begin(), {{"☐", Emphasis::None, Run::Kind::Box}, {" "}});
  }
  return line;
}

// ---- Puzzles

/// Whether the reader turns to the very number that they have just been asked for.
bool Instructor::isAnswerItself(const Puzzle& puzzle) const {
  const Expr* question = describer_.sourceOf(puzzle.number);
  return question != nullptr && question->op == Op::AskNumber && puzzle.offset == 0 &&
         !ledger_.needsLetter(puzzle.number.value);
}

void Instructor::addPuzzle(const Puzzle& puzzle, Pieces& pieces) {
  const auto add = [&](Text words) {
    pieces.push_back({Piece::Kind::Phrase, {.text = std::move(words)}});
  };
  Expr number = puzzle.number;
  if (number.type == model::kText) {
    std::vector<Text> letters;
    for (char letter = 'A'; letter <= 'Z'; ++letter)
      letters.push_back(wordsOf(fmt::format("{}={}", letter, letter - 'A' + 1)));
    add(words_("add_up_letters", words_.series(letters, "comma")));
    number = describer_.numberCalled(words_("that_total"));
  }
  if (isAnswerItself(puzzle)) {
    const std::vector<Expr>& range = describer_.sourceOf(number)->operands;
    add(words_("try_answer", describer_.noun(range[1]), describer_.noun(range[2])));
  } else {
    add(words_("try_number", describer_.noun(simple_.sum(number, numberOf(puzzle.offset)))));
  }
  ++depth_;
  const Pieces otherwise = piecesOf(puzzle.otherwise);
  --depth_;
  addLines({words_("wrong_number", arrivalFrom(section_))}, {otherwise}, pieces);
}

Text Instructor::arrivalFrom(std::optional<SectionId> puzzle) {
  return puzzle ? words_("arrival", numberOfSection(*puzzle, Run::Kind::Number))
                : words_("opening_title");
}

}  // namespace ff::paper
