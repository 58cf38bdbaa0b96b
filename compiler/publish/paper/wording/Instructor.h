#pragma once

#include "compiler/publish/paper/plan/NotOnPaper.h"
#include "compiler/publish/paper/wording/Describer.h"
#include "compiler/publish/paper/wording/ProseReader.h"

namespace ff::paper {

/// Puts steps into words, and reports those that it cannot.
class Instructor {
 public:
  Instructor(Edition& edition, EffectTable& effects, Wordings& wordings, Phrasebook& words,
             Ledger& ledger, Describer& describer, Refusals& refusals);

  std::vector<Paragraph> paragraphsOf(SectionId section);
  std::vector<Paragraph> paragraphsOfOpening(const Steps& startingValues);
  Paragraph paragraphOf(const StandingRule& rule);
  /// Of a `~ rule`, without its heading.
  std::vector<Paragraph> paragraphsOfRule(RoutineId rule);
  /// What marks the answers of the puzzle in that section, or in the opening.
  Text arrivalFrom(std::optional<SectionId> puzzle);

  /// The limit that every gain of a stat has, which the rules then tell once.
  const std::map<VariableId, Expr>& ceilings() const { return ceilings_; }

 private:
  /// Part of what some steps say, before it is known how it will be joined to the rest.
  struct Piece {
    enum class Kind : std::uint8_t {
      Phrase,   ///< An order with no capital and no full stop.
      Sequel,   ///< A phrase that shares a sentence with the one before it.
      Move,     ///< A phrase that leaves.
      Proviso,  ///< A clause, which must be true for the reader to go on.
      Sentences,
      Block,  ///< A paragraph of its own.
    };

    Kind kind = Kind::Phrase;
    Paragraph paragraph;
    /// What follows it is for every reader, though it was only for some.
    bool isConditional = false;
    /// It is the last of several such.
    bool endsCases = false;
    /// The item, if it only gives or takes one, and the phrase that says which it does.
    Text thing;
    std::string_view transfer;
  };
  using Pieces = std::vector<Piece>;

  /// The prose beside a step, which may have given its instruction already.
  struct Said {
    /// Folded.
    std::string prose;
    std::set<SectionId> links;
  };

  // Instructor.cpp
  void begin(RoutineId owner, std::optional<SectionId> section);
  void findCeilings();
  static Style styleOf(Layout layout);
  Pieces piecesOf(std::span<const Step> steps, Said said = {});
  std::size_t addStep(std::span<const Step> steps, Said& said, Pieces& pieces);
  void joinTransfers(Pieces& pieces);
  void hear(std::span<const Step> steps, Said& said);
  void addProse(const Tell& tell, Said& said, Pieces& pieces);
  Text proseOf(const Expr& text, const Origin& origin);
  Text blankFor(const Expr& value, const std::string& prose, const Origin& origin);
  void addMove(const Step& step, const Said& said, Pieces& pieces);
  void addEnding(const End& end, Said& said, Pieces& pieces);
  Text turnTo(SectionId section);
  std::vector<Paragraph> paragraphsOf(const Pieces& pieces);
  bool needsThen(const Piece& before, const Piece& piece) const;
  Text runOn(std::span<const Piece> pieces);
  Text after(const Text& lead, const Pieces& pieces, std::string_view joint = "comma");

  // Changes.cpp
  std::size_t addNote(std::span<const Step> steps, Said& said, Pieces& pieces);
  void addQuestion(std::span<const Step> steps, Pieces& pieces);
  bool addRollForScore(const Note& note, const Change& change, Pieces& pieces);
  bool isRollTold(std::span<const Step> steps, const Said& said);
  void addRecord(const Note& note, Pieces& pieces);
  void addChange(const Change& change, Said& said, Pieces& pieces);
  void addWayBack(const Change& change, Pieces& pieces);
  void addPick(const Change& change, Pieces& pieces);
  Text changeOfList(const Change& change, Said& said);
  Text changeOfItem(const Change& change);
  Text changeOfNumber(const Change& change, Said& said);
  Text withLimit(Text words, const Change& change, const Text& place);
  Text setting(const Change& change);

  // Scripts.cpp
  void addFollow(const Follow& follow, Said& said, Pieces& pieces);
  void setOut(const Expr& value, Pieces& pieces);
  void addScript(const Script& script, Pieces& pieces);
  void learnRolls(const Script& script);
  Pieces piecesOfLines(std::span<const Script::Line> lines, const Facts& known = {});
  void addEntry(std::span<const Script::Line> lines, Pieces& pieces);
  void addWords(const Tell& tell, bool isWholeArm, Said& said, Pieces& pieces);
  void checkWording(const Follow& follow, const Pieces& pieces);

  // Branches.cpp
  std::size_t addCases(std::span<const Step> steps, Pieces& pieces);
  void putFirstVisitFirst(std::vector<Case>& cases) const;
  void workOutOnce(std::vector<Case>& cases, Pieces& pieces);
  std::optional<std::vector<Text>> rollsOf(const std::vector<Case>& cases);
  Text leadOf(const std::vector<Case>& cases, std::size_t index);
  void addLines(const std::vector<Text>& leads, std::vector<Pieces> arms, Pieces& pieces);
  void addOptions(const Options& menu, const Said& said, Pieces& pieces);
  bool addPickOfOne(const Options& menu, Pieces& pieces);
  Text onlyIf(const Text& label, const Text& condition);
  Text lineOf(const Option& option, bool isInfinitive, bool allGoOn);
  bool isAnswerItself(const Puzzle& puzzle) const;
  void addPuzzle(const Puzzle& puzzle, Pieces& pieces);

  Edition& edition_;
  const model::Book& book_;
  Simplifier simple_;
  EffectTable& effects_;
  Wordings& wordings_;
  Phrasebook& words_;
  Ledger& ledger_;
  Describer& describer_;
  Refusals& refusals_;
  ProseReader reader_;
  std::map<VariableId, Expr> ceilings_;
  /// The rules whose sections end by sending the reader back.
  std::set<RoutineId> returning_;
  bool hasActions_ = false;

  // Of the section or the rule that is being put into words.
  RoutineId owner_ = 0;
  std::optional<SectionId> section_;
  /// By the numbers that the author gave them.
  std::map<Word, SectionId> exits_;
  std::set<VariableId> recordsSetOut_;
  /// Of the step that is being put into words.
  Origin origin_;
  /// Of the arms that the step is in.
  int depth_ = 0;
  /// That at which a procedure's wording began, while its steps are told.
  std::optional<int> depthOfWording_;
  /// Nothing has happened yet in this section, so to turn to it again is only to choose again.
  bool isUnchanged_ = false;
};

}  // namespace ff::paper
