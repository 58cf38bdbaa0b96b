#include "compiler/publish/paper/wording/Instructor.h"

#include <absl/strings/str_replace.h>

#include <algorithm>

#include "compiler/publish/paper/StepWalk.h"
#include "runtime/support/Unicode.h"

namespace ff::paper {

using model::Op;

namespace {

bool onlyTells(const Step& step) {
  bool isProse =
      std::holds_alternative<Tell>(step.node) || std::holds_alternative<Cases>(step.node);
  forEachArm(step,
             [&](const Steps& arm) { isProse = isProse && std::ranges::all_of(arm, onlyTells); });
  return isProse;
}

/// A phrase that came out empty leaves no stray space, and nor does a cut between two sentences.
Text withoutStraySpaces(Text text, bool hasPhrases) {
  for (Run& run : hasPhrases ? std::span(text) : std::span<Run>())
    absl::StrReplaceAll({{"  ", " "}, {" ..", " .."}, {" .", "."}, {" ,", ","}}, &run.text);
  if (text.empty()) return text;
  text.front().text.erase(0, text.front().text.find_first_not_of(' '));
  text.back().text.erase(text.back().text.find_last_not_of(' ') + 1);
  return text;
}

}  // namespace

Instructor::Instructor(Edition& edition, EffectTable& effects, Wordings& wordings,
                       Phrasebook& words, Ledger& ledger, Describer& describer, Refusals& refusals)
    : edition_(edition),
      book_(edition.book),
      simple_(edition.book),
      effects_(effects),
      wordings_(wordings),
      words_(words),
      ledger_(ledger),
      describer_(describer),
      refusals_(refusals),
      reader_(words),
      hasActions_(!edition.rules.empty() && edition.rules.back().label) {
  findCeilings();
  for (const Section& section : edition.sections) {
    forEachStep(section.steps, [&](const Step& step) {
      if (std::holds_alternative<GoBack>(step.node)) returning_.insert(section.owner);
    });
  }
  returning_.erase(edition.opening.owner);
  forEachStep(std::as_const(edition), [&](const Step& step) {
    if (const auto* note = std::get_if<Note>(&step.node)) describer.learn(*note);
    if (const auto* follow = std::get_if<Follow>(&step.node)) describer.learn(*follow);
  });
}

void Instructor::findCeilings() {
  std::set<VariableId> irregular;
  forEachStep(std::as_const(edition_), [&](const Step& step) {
    const auto* change = std::get_if<Change>(&step.node);
    if (change == nullptr || change->kind != Change::Kind::Add || change->place.op != Op::Variable)
      return;
    const auto stat = static_cast<VariableId>(change->place.value);
    const bool isPlainLimit =
        change->limit.isConstant() ||
        areSame(change->limit, {.op = Op::Variable, .value = change->place.value + 1});
    if (change->limitKind != Change::Limit::Soft || !isPlainLimit ||
        book_.variables[stat].kind != model::Variable::Kind::Stat ||
        !areSame(ceilings_.emplace(stat, change->limit).first->second, change->limit))
      irregular.insert(stat);
  });
  for (const VariableId stat : irregular) ceilings_.erase(stat);
}

void Instructor::begin(RoutineId owner, std::optional<SectionId> section) {
  owner_ = owner;
  describer_.section = section_ = section;
  ledger_.beginOwner(owner);
  depth_ = 0;
  depthOfWording_.reset();
  isUnchanged_ = section.has_value();
  recordsSetOut_.clear();
  exits_.clear();
  for (const SectionId exit : effects_.ofCalling(owner).sections) {
    if (book_.sections[exit].number != 0) exits_[book_.sections[exit].number] = exit;
  }
}

std::vector<Paragraph> Instructor::paragraphsOf(SectionId section) {
  begin(edition_.sections[section].owner, section);
  return paragraphsOf(piecesOf(edition_.sections[section].steps));
}

std::vector<Paragraph> Instructor::paragraphsOfOpening(const Steps& startingValues) {
  begin(edition_.opening.owner, std::nullopt);
  Steps steps = edition_.opening.steps;
  const auto isStart = [](const Step& step) {
    const auto* change = std::get_if<Change>(&step.node);
    return change != nullptr && change->isStart;
  };
  steps.insert(std::ranges::find_if(steps.rbegin(), steps.rend(), isStart).base(),
               startingValues.begin(), startingValues.end());
  return paragraphsOf(piecesOf(steps));
}

Paragraph Instructor::paragraphOf(const StandingRule& rule) {
  begin(rule.owner, std::nullopt);
  Text lead;
  try {
    const Text condition =
        rule.condition.isConstant() ? Text{} : describer_.clause(rule.condition).words;
    if (rule.label) {
      lead = emphasised(withoutFullStop(proseOf(*rule.label, rule.origin)), Emphasis::Bold);
      if (!condition.empty()) lead = onlyIf(lead, condition);
    } else {
      lead = words_("as_soon_as", condition);
    }
  } catch (const NotOnPaper& fault) {
    refusals_.report(rule.origin, fault);
  }
  ++depth_;
  const Pieces pieces = piecesOf(rule.steps);
  return {Style::Case,
          pieces.empty() ? Text{} : after(lead, pieces, rule.label ? "colon" : "comma")};
}

std::vector<Paragraph> Instructor::paragraphsOfRule(RoutineId rule) {
  begin(rule, std::nullopt);
  std::vector<Paragraph> paragraphs;
  const model::Routine& code = book_.routines[rule];
  origin_ = code.isInLibrary ? edition_.opening.origin : Origin{code.range};
  try {
    const Script script = describer_.read(rule, {}).script;
    learnRolls(script);
    for (const Script::Line& line : script.lines) {
      for (Paragraph& paragraph : paragraphsOf(piecesOfLines({&line, 1}))) {
        if (paragraph.style == Style::Instruction) paragraph.style = Style::Prose;
        paragraphs.push_back(std::move(paragraph));
      }
    }
  } catch (const NotOnPaper& fault) {
    refusals_.report(origin_, {fault.problem, "keep a `~ rule` to prose"});
  }
  return paragraphs;
}

// ---- Steps

Instructor::Pieces Instructor::piecesOf(std::span<const Step> steps, Said said) {
  Pieces pieces;
  for (bool followsProse = false; !steps.empty();) {
    const bool isProse = std::holds_alternative<Tell>(steps.front().node);
    std::size_t taken = 1;
    origin_ = steps.front().origin;
    try {
      if (isProse && !followsProse) said = {};
      if (!isProse && (followsProse || pieces.empty())) hear(steps, said);
      isUnchanged_ = isUnchanged_ && (depth_ > 0 || onlyTells(steps.front()) ||
                                      std::holds_alternative<Options>(steps.front().node));
      taken = addStep(steps, said, pieces);
    } catch (const NotOnPaper& fault) {
      refusals_.report(steps.front().origin, fault);
    } catch (const RunTimeFault&) {
      refusals_.report(steps.front().origin, {"the wording for this stops with an error"});
    }
    followsProse = isProse;
    steps = steps.subspan(taken);
  }
  joinTransfers(pieces);
  return pieces;
}

/// "Add the rope and the lamp to your Adventure Sheet."
void Instructor::joinTransfers(Pieces& pieces) {
  for (auto first = pieces.begin(); first != pieces.end(); ++first) {
    if (first->transfer.empty()) continue;
    std::vector<Text> things;
    auto end = first;
    for (; end != pieces.end() && end->transfer == first->transfer; ++end)
      things.push_back(end->thing);
    first->paragraph.text =
        words_(std::exchange(first->transfer, {}), words_.series(things, "and"));
    pieces.erase(first + 1, end);
  }
}

/// A paragraph that comes straight after some changes may tell them too, as on the screen.
void Instructor::hear(std::span<const Step> steps, Said& said) {
  const auto next = std::ranges::find_if(
      steps, [](const Step& step) { return !std::holds_alternative<Change>(step.node); });
  const auto* tell = next != steps.end() ? std::get_if<Tell>(&next->node) : nullptr;
  const bool hasChangesOfItsOwn = tell != nullptr && next + 1 != steps.end() &&
                                  !std::holds_alternative<Tell>((next + 1)->node) &&
                                  !alwaysLeaves({*(next + 1)});
  if (tell != nullptr && !hasChangesOfItsOwn)
    said.prose += ". " + unicode::folded(simple_.knownWordsOf(tell->text));
}

/// Gives the number of steps that it has put into words.
std::size_t Instructor::addStep(std::span<const Step> steps, Said& said, Pieces& pieces) {
  const Step& step = steps.front();
  std::size_t taken = 1;
  const auto addTell = [&](const Tell& tell) {
    if (!depthOfWording_) return addProse(tell, said, pieces);
    addWords(tell, depth_ > *depthOfWording_ && steps.size() == 1 && pieces.empty(), said, pieces);
  };
  std::visit(
      Overloaded{
          addTell, [&](const Change& change) { addChange(change, said, pieces); },
          [&](const Note& /*note*/) { taken = addNote(steps, said, pieces); },
          [&](const Follow& follow) { addFollow(follow, said, pieces); },
          [&](const Cases& /*cases*/) {
            said = {};
            taken = addCases(steps, pieces);
          },
          [&](const Options& menu) { addOptions(menu, std::exchange(said, {}), pieces); },
          [&](const Puzzle& puzzle) { addPuzzle(puzzle, pieces); },
          [&](const End& end) { addEnding(end, said, pieces); },
          [&](const Fault& /*fault*/) {
            addEnding({Outcome::Lose, simple_.text("")}, said, pieces);
          },
          [&](const OneOf<Turn, TurnToNoted, GoBack> auto&) { addMove(step, said, pieces); }},
      step.node);
  return taken;
}

void Instructor::addProse(const Tell& tell, Said& said, Pieces& pieces) {
  Text text = proseOf(tell.text, origin_);
  if (tell.layout == Layout::Prose)
    text = withoutStraySpaces(std::move(text), !tell.text.isConstant());
  said.prose += unicode::folded(plainTextOf(text)) + ". ";
  for (const Run& run : text) {
    if (run.kind == Run::Kind::Link) said.links.insert(run.section);
  }
  pieces.push_back({Piece::Kind::Block, {styleOf(tell.layout), text, tell.picture}});
}

Style Instructor::styleOf(Layout layout) {
  if (layout == Layout::Verse) return Style::Verse;
  if (layout == Layout::SceneBreak) return Style::SceneBreak;
  return layout == Layout::Picture ? Style::Picture : Style::Prose;
}

Text Instructor::proseOf(const Expr& text, const Origin& origin) {
  const Text prose = words_.textOf(
      text, [&](const Expr& gap) { return blankFor(gap, simple_.knownWordsOf(text), origin); });
  return reader_.withLinks(prose, exits_);
}

Text Instructor::blankFor(const Expr& value, const std::string& prose, const Origin& origin) {
  // Nobody needs to be told that what is left cannot be less than nothing.
  if (value.op == Op::Max && (isFalse(value.operands[0]) || isFalse(value.operands[1])))
    return blankFor(value.operands[isFalse(value.operands[0]) ? 1 : 0], prose, origin);
  const bool isPlace =
      value.op == Op::Variable || (value.op == Op::Field && value.operands[0].op == Op::Variable);
  if (value.op == Op::Call || (isPlace && ledger_.entryOf(value).kind == Ledger::Kind::Letter))
    return describer_.noun(value);
  describer_.mentions.hasBlanks = true;
  Text blank = wordsOf("____");
  if (isPlace && ledger_.entryOf(value).kind == Ledger::Kind::Answer) return blank;
  Text what = words_("items_title");
  if (value.op != Op::Carried) what = isPlace ? describer_.name(value) : describer_.noun(value);
  refusals_.noteBlank(origin);
  const bool isNamed =
      unicode::folded(prose).find(unicode::folded(plainTextOf(what))) != std::string::npos;
  // An action's label is followed by its condition, which names what it counts.
  return isNamed || (value.op == Op::Count && !section_)
             ? blank
             : words_("bracket", blank, emphasised(what, Emphasis::Italic));
}

Text Instructor::turnTo(SectionId section) {
  if (section == section_) return words_(isUnchanged_ ? "choose_again" : "start_again");
  const bool comesBack = !section_ && !edition_.isAuthored(section) && returning_.contains(owner_);
  return words_(comesBack ? "look_up" : "turn", numberOfSection(section));
}

void Instructor::addMove(const Step& step, const Said& said, Pieces& pieces) {
  Text move;
  if (const auto* turn = std::get_if<Turn>(&step.node)) {
    const bool isSaid = said.links.contains(turn->section) && !pieces.empty() &&
                        pieces.back().kind == Piece::Kind::Block;
    if (!isSaid) move = turnTo(turn->section);
  } else if (const auto* noted = std::get_if<TurnToNoted>(&step.node)) {
    move = ledger_.isWayBack(noted->section)
               ? words_("pop", describer_.noun(simple_.read(book_.waysBack.front())))
               : words_("turn_to_number", describer_.noun(noted->section));
  } else if (owner_ == edition_.opening.owner) {
    move = words_(depth_ > 0 ? "turn" : "begin", numberOfSection(edition_.start()));
    if (depth_ == 0)
      return pieces.push_back({Piece::Kind::Sentences, {.text = words_.sentence(move)}});
  } else if (section_) {
    move = words_("go_back");
  }
  if (!move.empty()) pieces.push_back({Piece::Kind::Move, {.text = std::move(move)}});
}

void Instructor::addEnding(const End& end, Said& said, Pieces& pieces) {
  const Text summary = proseOf(end.summary, origin_);
  const bool isWin = end.outcome == Outcome::Win;
  if (depth_ > 0) {
    if (!summary.empty())
      pieces.push_back({Piece::Kind::Sentences, {.text = words_.sentence(summary)}});
    const Text verdict = words_(isWin ? "you_win" : "you_lose");
    said.prose += unicode::folded(plainTextOf(summary));
    if (reader_.takeWords(said.prose, verdict)) return;
    // It is no order, and so cannot be joined to those before it.
    return pieces.push_back(
        pieces.empty() ? Piece{Piece::Kind::Phrase, {.text = verdict}}
                       : Piece{Piece::Kind::Sentences, {.text = words_.sentence(verdict)}});
  }
  if (!summary.empty())
    pieces.push_back(
        {Piece::Kind::Block, {Style::Instruction, emphasised(summary, Emphasis::Italic)}});
  Text verdict = words_(isWin ? "victory" : "the_end");
  if (end.outcome == Outcome::Lose) verdict = words_("defeat");
  const bool isSaid = !isWin && reader_.takeWords(said.prose, verdict);
  pieces.push_back({Piece::Kind::Block,
                    {.style = Style::Ending,
                     .text = capitalised(isSaid ? words_("the_end") : verdict),
                     .outcome = end.outcome}});
}

// ---- Joining pieces

std::vector<Paragraph> Instructor::paragraphsOf(const Pieces& pieces) {
  using enum Piece::Kind;
  // What is for every reader must not seem to belong to the condition before it.
  const auto startsParagraph = [](const Piece& before, const Piece& piece) {
    return before.kind == Block || piece.kind == Block ||
           ((before.endsCases || before.kind == Proviso) && piece.kind != Move);
  };
  std::vector<Paragraph> paragraphs;
  for (auto first = pieces.begin(), end = first; first != pieces.end(); first = end) {
    end = std::adjacent_find(first, pieces.end(), startsParagraph);
    end += end != pieces.end() ? 1 : 0;
    // A bare "Turn to 12" ends the story's last paragraph, as it does in any gamebook.
    const bool isBareTurn = first + 1 == end && first->kind == Move && !paragraphs.empty() &&
                            paragraphs.back().style == Style::Prose &&
                            endsSentence(paragraphs.back().text);
    if (isBareTurn) {
      appendSentence(paragraphs.back().text, runOn({first, end}));
    } else {
      paragraphs.push_back(first->kind == Block
                               ? first->paragraph
                               : Paragraph{Style::Instruction, runOn({first, end})});
    }
  }
  return paragraphs;
}

/// To show that it is for every reader, or that it ends a run of orders inside another sentence.
bool Instructor::needsThen(const Piece& before, const Piece& piece) const {
  using enum Piece::Kind;
  if (before.isConditional) return piece.kind == Move || (piece.kind == Phrase && depth_ > 0);
  return piece.kind == Move && depth_ > 0 && before.kind != Block;
}

/// Each phrase is a sentence.
Text Instructor::runOn(std::span<const Piece> pieces) {
  using enum Piece::Kind;
  Text whole;
  for (std::size_t at = 0; at < pieces.size(); ++at) {
    const Piece& piece = pieces[at];
    const auto nextIs = [&](Piece::Kind kind) {
      return at + 1 < pieces.size() && pieces[at + 1].kind == kind;
    };
    Text words = piece.paragraph.text;
    if (piece.kind == Proviso) {
      words = words_("comma", words_("if", words),
                     nextIs(Move) ? pieces[++at].paragraph.text : words_("read_on"));
    } else if (nextIs(Sequel) && piece.kind == Phrase) {
      words = words_("and_then", words, pieces[++at].paragraph.text);
    } else if (at > 0 && needsThen(pieces[at - 1], piece)) {
      words = words_("then", words);
    }
    const bool isAsWritten = (piece.kind == Sentences || piece.kind == Block) &&
                             (at + 1 == pieces.size() || endsSentence(words));
    appendSentence(whole, isAsWritten ? words : words_.sentence(words));
  }
  return whole;
}

/// The phrases that the pieces start with share the lead's sentence.
Text Instructor::after(const Text& lead, const Pieces& pieces, std::string_view joint) {
  using enum Piece::Kind;
  std::vector<Text> phrases;
  for (const Piece& piece : pieces) {
    if (piece.kind != Phrase && piece.kind != Sequel && piece.kind != Move) break;
    phrases.push_back(piece.paragraph.text);
  }
  ++depth_;
  const Text rest = runOn(std::span(pieces).subspan(phrases.size()));
  --depth_;
  Text whole = words_.series(phrases, "and_then");
  if (endsSentence(lead)) {
    Text line = capitalised(lead);
    appendSentence(line, words_.sentence(whole));
    whole = std::move(line);
  } else if (phrases.empty()) {
    const bool isProse = pieces.front().kind == Block && joint != "colon";
    return capitalised(words_("colon", isProse ? emphasised(lead, Emphasis::Italic) : lead, rest));
  } else {
    whole = words_.sentence(words_(joint, lead, whole));
  }
  appendSentence(whole, rest);
  return whole;
}

}  // namespace ff::paper
