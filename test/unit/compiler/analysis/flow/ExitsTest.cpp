// The lints and the solver trust the exits, which are read from the checked tree. These tests hold
// them to the code that the back end makes of the same tree.

#include "compiler/analysis/flow/Exits.h"

#include <gtest/gtest.h>

#include <set>

#include "compiler/driver/Compilation.h"
#include "test/unit/compiler/analysis/solve/RandomBook.h"

namespace ff::test {
namespace {

struct RoutineFacts {
  std::set<Word> jumpsTo;
  std::set<const model::Routine*> calls;
  std::set<Word> stores;
  bool finishes = false;
  bool firesWhens = false;
};

RoutineFacts factsOf(const analysis::Exits& exits, const model::Book& book) {
  using Kind = analysis::Exit::Kind;
  RoutineFacts facts{.stores = {exits.storedSections.begin(), exits.storedSections.end()},
                     .firesWhens = exits.firesWhens};
  for (const analysis::Exit& exit : exits.list) {
    if (exit.kind == Kind::Call) {
      facts.calls.insert(&book.routines[exit.expr->value]);
    } else if (exit.kind == Kind::Finish) {
      facts.finishes = true;
    } else if (exit.expr->isConstant()) {
      facts.jumpsTo.insert(exit.expr->value);
    }
  }
  return facts;
}

RoutineFacts factsOf(const ir::Function& function, const ir::Program& program) {
  RoutineFacts facts;
  for (const ir::Block& block : function.blocks) {
    for (const auto& [opcode, range, operands] : block.instructions) {
      const Word first = operands[0].value;
      facts.finishes |= opcode == Opcode::Finish;
      if (opcode == Opcode::Goto) facts.jumpsTo.insert(first + 1);
      if (opcode == Opcode::Call) {
        const model::Routine* callee = program.functions[first].routine;
        if (callee != nullptr) facts.calls.insert(callee);
        facts.firesWhens |= callee == nullptr && program.generatedNames.at(first) == "runWhens";
      }
      for (const ir::Operand operand : operands) {
        const bool isWritten = opcode == Opcode::Move || opcode == Opcode::Store;
        if (isWritten && operand.kind == ir::Operand::Kind::Section)
          facts.stores.insert(operand.value);
      }
    }
  }
  return facts;
}

void expectExitsToFitTheCode(const std::string& source) {
  SCOPED_TRACE(source);
  const Compilation compilation("book.ff", {.read = [&](const auto&...) { return source; }});
  const model::Book& book = compilation.book();
  ASSERT_FALSE(book.isDamaged);
  const analysis::BookExits exits(book);
  for (Word section = 1; section <= std::ssize(book.sections); ++section) {
    SCOPED_TRACE("section " + book.routineOf(section).name);
    const ir::Function& function = compilation.program().functions[section];
    const analysis::Exits& own = exits.of(book.sections[section - 1].routine);
    const RoutineFacts written = factsOf(own, book);
    const RoutineFacts lowered = factsOf(function, compilation.program());
    EXPECT_EQ(written.jumpsTo, lowered.jumpsTo);
    EXPECT_EQ(written.calls, lowered.calls);
    EXPECT_EQ(written.stores, lowered.stores);
    EXPECT_EQ(written.finishes, lowered.finishes);
    EXPECT_EQ(written.firesWhens, lowered.firesWhens);
    EXPECT_EQ(own.runsOut, function.runsOutAfter.has_value());
  }
}

TEST(Exits, FitTheCodeOfRandomBooks) {
  for (std::uint32_t seed = 1; seed <= 100; ++seed) expectExitsToFitTheCode(randomBook(seed));
}

TEST(Exits, LeaveOutWhatTheBackEndPrunes) {
  expectExitsToFitTheCode(R"(~ const DEBUG = false
~ var noise = 0
~ var way: section = home
~ when noise > 2
    ~ lose
~ def drown() -> int
    ~ lose
== constant
~ if DEBUG and d6 > 3
    ~ noise = 1
    -> home
~ if not (DEBUG and d6 > 3)
    -> endless
~ win
== endless
~ while true
    ~ if d6 == 6
        -> broken_off
-> home
== broken_off
~ while true
    ~ while true
        ~ break
    ~ if d6 == 6
        ~ break
~ noise += 1
== hidden
* [if DEBUG] Cheat -> home
* [once] Wait -> hidden
== drowned
~ if way == endless or drown() > 1
    ~ way = hidden if DEBUG else constant
    ~ noise = 1 + drown()
-> home
== home
-> (way)
)");
}

}  // namespace
}  // namespace ff::test
