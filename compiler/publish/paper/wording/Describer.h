#pragma once

#include "compiler/publish/paper/wording/Ledger.h"

namespace ff::paper {

struct Clause {
  Text words;
  /// It says one thing of "you", so that another verb of theirs can follow.
  bool isAboutReader = false;
};

/// What the words so far rely on, and the rules must therefore explain.
struct Mentions {
  std::set<RoutineId> rules;
  /// The heading and the captions of each kind of box that wording has asked for on the sheet.
  std::map<std::string, std::pair<std::string, Word>> boxes;
  std::set<SectionId> firstVisits;
  std::set<Word> sidesOfDice;
  /// The facts that the reader must add up over what they carry.
  std::set<Word> totals;
  bool hasItems = false;
  bool hasOnces = false;
  bool hasBlanks = false;
};

/// Puts values and conditions into words. Throws NotOnPaper.
class Describer {
 public:
  /// What a procedure's wording says, and what must be true for the reader to go on after it.
  struct Reading {
    Script script;
    Text proviso;
  };

  Describer(Edition& edition, Wordings& wordings, Evaluator& evaluator, Phrasebook& words,
            Ledger& ledger)
      : book_(edition.book),
        simple_(edition.book),
        wordings_(wordings),
        evaluator_(evaluator),
        words_(words),
        ledger_(ledger) {}

  /// The one whose words these are, if they are a section's.
  std::optional<SectionId> section;
  Mentions mentions;

  /// From now on a step's note can be described.
  void learn(const Note& note) { sources_[note.variable] = note.value; }
  void learn(const Follow& follow);
  /// What the note was made of, unless it has a letter that can change. Null for anything else.
  const Expr* sourceOf(const Expr& note) const;

  Clause clause(const Expr& condition, bool holds = true);
  Text noun(const Expr& value);
  /// A value as it is written in a place.
  Text nounIn(const Expr& place, const Expr& value);
  /// "STAMINA", where `noun` gives "your STAMINA".
  Text name(const Expr& place);
  /// "the rope", where `noun` gives "rope".
  Text thing(const Expr& item);
  /// An instruction to roll it.
  Text roll(const Expr& roll);
  /// Stands for a number that only the reader will know, by these words.
  Expr numberCalled(const Text& words);
  /// With each insert described.
  Text text(const Expr& text);

  Reading read(RoutineId wording, std::vector<Expr> arguments);
  /// `result` is for one that gives a bool.
  Reading read(const Expr& call, bool result = true);

 private:
  Clause junction(const Expr& condition, bool holds);
  std::optional<Text> possession(const Expr& condition);
  std::optional<Clause> comparisonBehind(const Expr& number, Word least, bool holds);
  bool isQuantity(const Expr& value);
  Clause bound(const Expr& number, Word least, bool holds);
  Clause equality(const Expr& a, const Expr& b, bool holds);
  Clause flag(const Expr& place, bool holds);
  bool isStat(const Expr& value) const;
  Text place(const Expr& place);
  Text operand(const Expr& value, model::Op parent, bool isFirst);
  Text choice(const Expr& choice, bool isWhole = true);
  Text result(const Expr& call, bool holds);
  std::optional<Expr> answer(const model::Routine& intrinsic, std::span<const Expr> arguments,
                             Reading& reading);

  const model::Book& book_;
  Simplifier simple_;
  Wordings& wordings_;
  Evaluator& evaluator_;
  Phrasebook& words_;
  Ledger& ledger_;
  std::unordered_map<VariableId, Expr> sources_;
  std::size_t depth_ = 0;
};

}  // namespace ff::paper
