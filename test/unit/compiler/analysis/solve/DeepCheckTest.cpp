#include "compiler/analysis/deep/DeepCheck.h"

#include "compiler/analysis/deep/AimedSearch.h"
#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/analysis/guided/WitnessMaker.h"
#include "test/unit/compiler/analysis/solve/EveryGame.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

namespace deep = analysis::deep;

/// The whole numbers in a text.
std::vector<Word> numbersIn(std::string text) {
  std::ranges::replace_if(text, [](char each) { return each < '0' || each > '9'; }, ' ');
  std::istringstream stream(text);
  return {std::istream_iterator<Word>(stream), {}};
}

/// Does what a finding's "to see it" command does, until the answers run out. A very long game has
/// no command.
std::optional<Machine> replayed(const Book& book, const Diagnostic& finding) {
  const std::string& command = finding.details.at(1);
  if (command == "it takes too many rolls and answers to list") return std::nullopt;
  const std::size_t dice = std::min(command.find("--dice"), command.size());
  Machine game(book, {.dice = numbersIn(command.substr(dice)), .stepLimit = EveryGame::kStepLimit});
  game.runTextFree();
  if (command.find('|') == std::string::npos) return game;
  const std::size_t first = command.find("\\n'") + 3;
  std::istringstream answers(command.substr(first, command.find('|') - first));
  for (std::string answer; answers >> answer;) {
    const bool fits = game.state().signal == Signal::AskText
                          ? game.answer(answer == "''" ? std::string() : answer)
                          : game.answer(std::stoi(answer)) || game.choose(std::stoi(answer) - 1);
    EXPECT_TRUE(fits) << command;
    game.runTextFree();
  }
  return game;
}

/// What the deep check says of a book. Each finding that comes with a command has been replayed.
struct DeepFindings {
  DeepFindings(const Compilation& compilation, const Book& book,
               const analysis::SearchBudget& budget) {
    const Diagnostics found =
        deep::checkDeeply({compilation.sources(), compilation.book(), compilation.program(), book},
                          budget, deep::Effort::WholeBudget);
    const auto lineOf = [&](const Diagnostic& finding) {
      return static_cast<int>(compilation.sources().lineAt(finding.range.begin));
    };
    for (const Diagnostics* diagnostics : {&compilation.diagnostics(), &found}) {
      for (const Diagnostic& each : diagnostics->all()) {
        SCOPED_TRACE(each.message);
        add(book, each, lineOf(each));
        for (const Diagnostic& other : each.consequences) add(book, other, lineOf(other));
      }
    }
  }

  void add(const Book& book, const Diagnostic& finding, int line) {
    switch (finding.code) {
      case Code::UnreachableSection:
      case Code::NeverReached: neverReached.insert(numbersIn(finding.message).at(0)); break;
      case Code::ChoiceNeverAvailable: neverOffered.insert(line); break;
      case Code::Unwinnable: isUnwinnable = true; break;
      case Code::Undecided: isUndecided = true; break;
      case Code::RuntimeError:
        linesOfErrors.insert(line);
        if (const auto game = replayed(book, finding)) expectError(*game, finding, line);
        break;
      case Code::EndlessLoop: addTrap(replayed(book, finding).value(), finding); break;
      default: break;
    }
  }

  static void expectError(const Machine& game, const Diagnostic& finding, int line) {
    EXPECT_EQ(game.state().signal, Signal::Failed);
    EXPECT_EQ(game.currentLine().line, line);
    EXPECT_NE(finding.message.find(game.state().endMessage), std::string::npos);
  }

  void addTrap(const Machine& game, const Diagnostic& finding) {
    const std::vector<Word> named = numbersIn(finding.message);
    std::set<Word> sections(named.begin(), named.end());
    if (sections.empty()) sections.insert(game.state().section);
    traps.insert(sections);
    EXPECT_TRUE(sections.contains(game.state().section));
    EXPECT_TRUE(game.state().signal < Signal::Finished || game.state().stalledAt);
  }

  std::set<Word> neverReached;
  std::set<int> neverOffered;
  std::set<int> linesOfErrors;
  std::set<std::set<Word>> traps;
  bool isUnwinnable = false;
  bool isUndecided = false;
};

bool canBeWon(const Book& book, const EveryGame& games) {
  const Outcome goal = analysis::Goal(book).takesEnd() ? Outcome::End : Outcome::Win;
  return games.chanceOf([&](Outcome outcome, Word) { return outcome == goal; }, true).low > 0;
}

void expectNothingFalse(const DeepFindings& found, const Book& book, const EveryGame& games) {
  for (const Word section : found.neverReached)
    EXPECT_FALSE(games.sectionsEntered().contains(section)) << section;
  for (const int line : found.neverOffered)
    EXPECT_FALSE(games.choicesOffered().contains(line)) << line;
  EXPECT_FALSE(found.isUnwinnable && canBeWon(book, games));
  if (games.isWhole()) {
    EXPECT_TRUE(std::ranges::includes(games.traps(), found.traps));
  }
  if (!found.isUndecided) {
    EXPECT_TRUE(std::ranges::includes(found.linesOfErrors, games.linesOfErrors()));
  }
}

/// A choice in a section that is never entered gets no finding of its own.
std::set<int> choicesNeverOffered(const Compilation& compilation, const EveryGame& games) {
  std::set<int> lines;
  for (Word id = 0; const ir::Function& function : compilation.program().functions) {
    const bool isEntered = games.sectionsEntered().contains(id++);
    if (function.isSection() && !isEntered) continue;
    for (const ir::Block& block : function.blocks) {
      for (const ir::Instruction& each : block.instructions) {
        if (each.opcode == Opcode::Offer || each.opcode == Opcode::OfferAction)
          lines.insert(static_cast<int>(compilation.sources().lineAt(each.range.begin)));
      }
    }
  }
  std::erase_if(lines, [&](int line) { return games.choicesOffered().contains(line); });
  return lines;
}

TEST(DeepCheck, FindsWhatPlayingEveryGameFinds) {
  judgeEachRandomBook([](const Compilation& compilation, std::uint32_t seed) {
    const Book book = compilation.playable();
    const EveryGame games(book, {}, kMaxNaiveStates);
    const DeepFindings found(compilation, book, kAmpleBudget);
    expectNothingFalse(found, book, games);
    expectNothingFalse(DeepFindings(compilation, book, tinyBudget(seed)), book, games);
    if (!games.isWhole() || (found.isUndecided && mayHoldTypedText(compilation))) return false;

    EXPECT_FALSE(found.isUndecided);
    EXPECT_EQ(found.neverReached.size() + games.sectionsEntered().size(),
              book.data().sections()->size());
    EXPECT_EQ(found.neverOffered, choicesNeverOffered(compilation, games));
    EXPECT_EQ(found.linesOfErrors, games.linesOfErrors());
    EXPECT_EQ(found.traps, games.traps());
    EXPECT_NE(found.isUnwinnable, canBeWon(book, games));
    return true;
  });
}

/// Plays a way into the section on a new machine, from its dice and answers alone.
void expectWayToBeReal(const Book& book, const deep::GamePath* path, Word section) {
  deep::WitnessMaker witnesses(book);
  const auto isThere = [&](const State& game) { return game.section == section; };
  const analysis::Trace trace = witnesses.traceOf(witnesses.shorten(movesOf(path), isThere));
  Machine game(book, {.dice = trace.faces});
  for (auto answer = trace.answers.begin(); !isThere(game.state());) {
    const Signal signal = game.run();
    if (isNarration(signal)) continue;
    ASSERT_NE(answer, trace.answers.end()) << "on the way to " << section;
    const std::string& line = *answer++;
    ASSERT_TRUE(signal == Signal::AskText
                    ? game.answer(line)
                    : game.answer(std::stoi(line)) || game.choose(std::stoi(line) - 1));
  }
}

/// A small book is settled by the exhaustive search, so this holds the other methods to account.
TEST(DeepCheck, PlayAndRelaxationsDecideRightlyWithoutTheExhaustiveSearch) {
  std::size_t proofs = 0;
  std::size_t verdicts = 0;
  std::size_t undecided = 0;
  forEachRandomBook([&](const Compilation& compilation, std::uint32_t /*seed*/) {
    const Book book = compilation.playable();
    const deep::CompiledBook compiled{compilation.sources(), compilation.book(),
                                      compilation.program(), book};
    const deep::Origins origins(compiled);
    const analysis::AnalysisInput input{
        book, {}, analysis::StoryGraph(compilation.book()).storedSections(), true};
    const auto reduced = analysis::Exploration::begin(input, kAmpleBudget);
    deep::Coverage coverage(book, [&](Address address) { return origins.offsetOf(address); });
    // Before it has run, a search knows only what the code alone rules out.
    coverage.addExact(*reduced);
    const deep::Coverage byCodeAlone = coverage;
    deep::GuidedPlay play(book, reduced->reduction(), kAmpleBudget.bytes);
    playAndProve(input, reduced->reduction(), play, coverage, kAmpleBudget);

    const EveryGame games(book, {}, kMaxNaiveStates);
    const auto judge = [&](const deep::Verdict& verdict, const deep::Verdict& before,
                           bool happens) {
      EXPECT_FALSE(verdict.isNever() && happens);
      EXPECT_FALSE(verdict.isSeen() && !happens && games.isWhole());
      if (!before.isUndecided()) return;
      ++verdicts;
      proofs += verdict.isNever() ? 1 : 0;
      undecided += verdict.isUndecided() ? 1 : 0;
    };
    judge(coverage.ofGoal(), byCodeAlone.ofGoal(), canBeWon(book, games));
    for (const auto& [offset, choice] : coverage.choices()) {
      const auto line = static_cast<int>(compilation.sources().lineAt(offset));
      SCOPED_TRACE(line);
      judge(choice.verdict, byCodeAlone.choices().at(offset).verdict,
            games.choicesOffered().contains(line));
    }
    for (Word section = 1; section <= std::ssize(compilation.book().sections); ++section) {
      SCOPED_TRACE(section);
      judge(coverage.ofSection(section), byCodeAlone.ofSection(section),
            games.sectionsEntered().contains(section));
      if (const deep::GamePath* path = play.entryInto(section))
        expectWayToBeReal(book, path, section);
    }
    return games.isWhole();
  });
  EXPECT_GT(proofs, verdicts / 10);
  EXPECT_LT(undecided, verdicts / 20);
}

/// The book is large enough for every stage to run.
TEST(DeepCheck, SaysNothingFalseWhereverItIsInterrupted) {
  std::string source = R"(~ var gold = 0
~ var debt = 0
== 1
* 4 Dig
    ~ gold += 1d2
    ~ debt += 1d2
    -> 1
* [if gold == debt + 40] 8 Retire -> 2
* [if gold + debt == 1] 9 Beg -> 3
* 10 Leave
    ~ lose
== 2
~ win
== 3
~ lose
)";
  const Compilation compilation("book.ff", {.read = [&](const auto&...) { return source; }});
  const Book book = compilation.playable();
  for (int polls = 0, left = -1; left < 0; polls += 1 + polls) {
    left = polls;
    const DeepFindings found(compilation, book,
                             {50'000, kAmpleBudget.bytes, [&](auto) { return --left >= 0; }});
    EXPECT_TRUE(found.isUndecided);
    EXPECT_FALSE(found.isUnwinnable || found.neverReached.contains(2)) << polls;
    EXPECT_TRUE(found.traps.empty() && found.linesOfErrors.empty()) << polls;
  }
}

}  // namespace
}  // namespace ff::test
