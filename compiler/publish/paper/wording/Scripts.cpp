// The Instructor's words for procedures that have wording of their own.

#include <fmt/format.h>

#include <algorithm>

#include "compiler/publish/paper/StepWalk.h"
#include "compiler/publish/paper/wording/Instructor.h"
#include "runtime/support/Unicode.h"

namespace ff::paper {

using model::Op;

namespace {

using Lines = std::span<const Script::Line>;

/// Two spaces or more in a line of verse part the columns of a foe's scores.
std::optional<Text> inColumns(Text text) {
  bool hasColumns = false;
  for (Run& run : text) {
    for (std::size_t at = run.text.find("  "); at != std::string::npos; at = run.text.find("  ")) {
      run.text.replace(at, run.text.find_first_not_of(' ', at) - at, "\t");
      hasColumns = true;
    }
  }
  const bool isOneLine = plainTextOf(text).find('\n') == std::string::npos;
  return hasColumns && isOneLine ? std::optional(std::move(text)) : std::nullopt;
}

bool startsWithOwnWords(const Expr& text) {
  const Expr& first = text.op == Op::Join || text.op == Op::Part ? text.operands.front() : text;
  return first.isConstant() || (&first != &text && startsWithOwnWords(first));
}

/// Puts a script's lines back under the branches that their conditions came from. A condition is
/// then tested once, before any of its steps can change what it looks at.
class Brancher {
 public:
  Brancher(const Simplifier& simple, Origin origin) : simple_(simple), origin_(origin) {}

  Steps stepsOf(Lines lines, const Facts& known) const {
    Steps steps;
    while (!lines.empty()) {
      const Expr condition = simple_.given(lines.front().condition, known);
      if (condition.isConstant()) {
        if (isTrue(condition)) steps.push_back({origin_, lines.front().step.node});
        lines = lines.subspan(1);
      } else {
        steps.push_back({origin_, takeCases(lines, sharedPartOf(condition, lines, known), known)});
      }
    }
    return steps;
  }

 private:
  static Facts with(Facts facts, const Expr& condition) {
    assume(facts, condition);
    return facts;
  }

  /// Of the first lines, those that are only for readers of whom it holds.
  std::size_t countUnder(const Expr& test, Lines lines, const Facts& known) const {
    const auto isUnder = [&](const Script::Line& line) {
      return isTrue(simple_.given(test, with(known, simple_.given(line.condition, known))));
    };
    return std::ranges::find_if_not(lines, isUnder) - lines.begin();
  }

  /// As much of the first line's condition as the lines after it begin with.
  Expr sharedPartOf(const Expr& condition, Lines lines, const Facts& known) const {
    if (condition.op != Op::And) return condition;
    Expr shared = condition.operands.front();
    const std::size_t count = countUnder(shared, lines, known);
    for (const Expr& part : std::span(condition.operands).subspan(1)) {
      if (countUnder(part, lines, known) < count) break;
      shared = simple_.both(shared, part);
    }
    return shared;
  }

  Cases takeCases(Lines& lines, const Expr& test, const Facts& known) const {
    const auto takeArm = [&](const Expr& holds) {
      const Lines arm = lines.first(countUnder(holds, lines, known));
      lines = lines.subspan(arm.size());
      return stepsOf(arm, with(known, holds));
    };
    Cases chain{{{test, takeArm(test)}}};
    Steps otherwise = takeArm(simple_.negation(test));
    if (const auto* next =
            otherwise.size() == 1 ? std::get_if<Cases>(&otherwise.front().node) : nullptr) {
      chain.cases.insert(chain.cases.end(), next->cases.begin(), next->cases.end());
    } else if (!otherwise.empty()) {
      chain.cases.push_back({std::nullopt, std::move(otherwise)});
    }
    return chain;
  }

  const Simplifier& simple_;
  Origin origin_;
};

}  // namespace

void Instructor::addFollow(const Follow& follow, Said& said, Pieces& pieces) {
  ledger_.named.clear();
  Pieces own;
  for (const Expr& part : follow.call.operands) setOut(part.operands.front(), own);
  const Describer::Reading reading = describer_.read(follow.call);
  addScript(reading.script, own);
  checkWording(follow, own);
  const bool isSaid = own.size() == 1 && reader_.takeWords(said.prose, own.front().paragraph.text);
  if (!isSaid) std::ranges::move(own, std::back_inserter(pieces));

  if (follow.result && ledger_.needsLetter(*follow.result)) {
    const Text value = describer_.noun(follow.call);
    pieces.push_back(
        {Piece::Kind::Phrase,
         {.text = words_("write_down", value, describer_.name(simple_.read(*follow.result)))}});
  } else if (!follow.result && !reading.proviso.empty()) {
    pieces.push_back({Piece::Kind::Proviso, {.text = reading.proviso}});
  }
}

/// Each record in the value, unless this section has set it out already.
void Instructor::setOut(const Expr& value, Pieces& pieces) {
  if (book_.types[value.type].isScalar() ||
      (value.op != Op::Build && book_.types[value.type].kind != model::TypeKind::Record))
    return;
  std::vector<Expr> parts = simple_.partsOf(value);
  const std::optional<RoutineId> wording = wordings_.ofRecord(value.type);
  const auto isNoted = [&](const Expr& part) {
    return part.op == Op::Field && part.root() && recordsSetOut_.contains(*part.root());
  };
  if (!wording) {
    for (const Expr& part : parts) setOut(part, pieces);
    // What is said next is not only of the last of them.
    if (parts.size() > 1 && !pieces.empty()) pieces.back().endsCases = true;
  } else if (std::ranges::none_of(parts, isNoted)) {
    const auto kept = std::ranges::find(parts, Op::Field, &Expr::op);
    if (kept != parts.end() && kept->root()) recordsSetOut_.insert(*kept->root());
    addScript(describer_.read(*wording, std::move(parts)).script, pieces);
  }
}

void Instructor::addScript(const Script& script, Pieces& pieces) {
  using enum Script::Line::Kind;
  learnRolls(script);
  for (Lines lines = script.lines; !lines.empty();) {
    const bool isEntry = lines.front().kind == BeginsEntry;
    const Lines run(lines.begin(), std::ranges::find(lines, isEntry ? EndsEntry : BeginsEntry,
                                                     &Script::Line::kind));
    if (isEntry) {
      addEntry(run, pieces);
    } else {
      std::ranges::move(piecesOfLines(run), std::back_inserter(pieces));
    }
    lines = lines.subspan(std::min(run.size() + (isEntry ? 1 : 0), lines.size()));
  }
}

/// A lone roll is "the result", unless that would have to stand in the story's prose.
void Instructor::learnRolls(const Script& script) {
  const auto isRoll = [](const Script::Line& line) {
    return std::holds_alternative<Note>(line.step.node);
  };
  const bool areSeveral = std::ranges::count_if(script.lines, isRoll) > 1;
  for (const Script::Line& line : script.lines) {
    if (!isRoll(line)) continue;
    const auto& roll = std::get<Note>(line.step.node);
    const auto tellsIt = [&](const Script::Line& other) {
      const auto* tell = std::get_if<Tell>(&other.step.node);
      return tell != nullptr && effects_.of(tell->text).reads.touches(Cell{roll.variable});
    };
    describer_.learn(roll);
    if (areSeveral || std::ranges::any_of(script.lines, tellsIt)) ledger_.giveLetter(roll.variable);
  }
}

Instructor::Pieces Instructor::piecesOfLines(Lines lines, const Facts& known) {
  const Origin origin = origin_;
  const Steps steps = Brancher(simple_, {origin.range}).stepsOf(lines, known);
  depthOfWording_ = ++depth_;
  Pieces pieces = piecesOf(steps);
  depthOfWording_.reset();
  --depth_;
  origin_ = origin;
  return pieces;
}

/// After the line that begins it comes its name, and then whatever is to be said of that.
void Instructor::addEntry(Lines lines, Pieces& pieces) {
  const Expr& condition = lines.front().condition;
  Facts known;
  assume(known, condition);
  Pieces own = piecesOfLines(lines.subspan(1), known);
  if (own.empty()) return;

  Text name = std::move(own.front().paragraph.text);
  own.erase(own.begin());
  if (!isTrue(condition)) name = onlyIf(name, describer_.clause(condition).words);
  pieces.push_back(
      {Piece::Kind::Block,
       {Style::Case, own.empty() ? words_.sentence(name) : after(name, own, "colon")}});
}

void Instructor::addWords(const Tell& tell, bool isWholeArm, Said& said, Pieces& pieces) {
  Text text = describer_.text(tell.text);
  said.prose += unicode::folded(plainTextOf(text)) + ". ";
  if (std::optional<Text> scores = tell.layout == Layout::Verse ? inColumns(text) : std::nullopt) {
    pieces.push_back({Piece::Kind::Block, {Style::Scores, capitalised(std::move(*scores))}});
  } else if (tell.layout != Layout::Prose) {
    pieces.push_back({Piece::Kind::Block, {styleOf(tell.layout), std::move(text), tell.picture}});
  } else if (isWholeArm && startsWithOwnWords(tell.text)) {
    pieces.push_back({Piece::Kind::Phrase, {.text = uncapitalised(std::move(text))}});
  } else if (!text.empty()) {
    pieces.push_back({Piece::Kind::Sentences, {.text = capitalised(std::move(text))}});
  }
}

/// Wording is trusted, but for two things that its author cannot be expected to see.
void Instructor::checkWording(const Follow& follow, const Pieces& pieces) {
  const model::Routine& procedure = book_.routines[follow.call.value];
  const Effects effects = effects_.of(follow.call);
  for (const Cell cell : effects.writes.all()) {
    const model::Variable& variable = book_.variables[cell.variable];
    if (variable.kind != model::Variable::Kind::Hidden || variable.isPrivate ||
        !book_.types[variable.type].isScalar() || !ledger_.isKept(cell) ||
        ledger_.named.contains(cell))
      continue;
    throw NotOnPaper{
        fmt::format("`{}` changes `{}`, which the story looks at, and its wording does not say so",
                    procedure.name, variable.name),
        fmt::format("repeat the change under `~ paper {}`", procedure.name)};
  }
  for (const SectionId target : effects.leaves ? effects.sections : std::set<SectionId>{}) {
    const auto isLink = [&](const Run& run) {
      return run.kind == Run::Kind::Link && run.section == target;
    };
    if (std::ranges::any_of(pieces, [&](const Piece& piece) {
          return std::ranges::any_of(piece.paragraph.text, isLink);
        }))
      continue;
    throw NotOnPaper{
        fmt::format("`{}` can lead to `{}`, and its wording does not say so", procedure.name,
                    book_.routineOf(static_cast<Word>(target + 1)).name),
        fmt::format("add the jump under `~ paper {}`, or insert the section there",
                    procedure.name)};
  }
}

}  // namespace ff::paper
