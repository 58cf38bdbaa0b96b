#include "compiler/analysis/deep/DeepCheck.h"

#include "compiler/analysis/statespace/Exploration.h"
#include "test/unit/compiler/analysis/solve/EveryGame.h"
#include "test/unit/compiler/analysis/solve/Trials.h"

namespace ff::test {
namespace {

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
    const bool fits = answer == "''"
                          ? game.answer(std::string())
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
    const Diagnostics found = analysis::checkDeeply(
        {compilation.sources(), compilation.book(), compilation.program(), book}, budget);
    for (const Diagnostics* diagnostics : {&compilation.diagnostics(), &found}) {
      for (const Diagnostic& each : diagnostics->all()) {
        SCOPED_TRACE(each.message);
        add(book, each, static_cast<int>(compilation.sources().lineAt(each.range.begin)));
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

}  // namespace
}  // namespace ff::test
