#include "compiler/analysis/flow/Destinations.h"

#include <gtest/gtest.h>

#include "compiler/driver/Compilation.h"

namespace ff::test {
namespace {

/// A line for each section that the first one leads to: its name, how, and from which lines.
std::vector<std::string> jumpsOfFirstSection(const std::string& source) {
  const Compilation compilation("book.ff", {.read = [&](const auto&...) { return source; }});
  const model::Book& book = compilation.book();
  const auto destinations =
      analysis::destinationsOf(analysis::BookExits(book), analysis::SectionValues(book));
  std::vector<std::string> lines;
  for (const auto& [target, info] : destinations[book.sections.front().routine].jumps) {
    std::string& line = lines.emplace_back(book.routineOf(static_cast<Word>(target.id)).name);
    if (info.isComputed) line += " computed";
    if (info.isByNumber) line += " by number";
    for (const model::Statement* statement : info.statements)
      line += fmt::format(" @{}", compilation.sources().lineAt(statement->range.begin));
  }
  return lines;
}

TEST(Destinations, TellTheTargetsOfAPuzzleFromOtherJumps) {
  const std::vector<std::string> expected = {"14 by number @3 @4", "90 computed by number @4",
                                             "wrong computed @4"};
  EXPECT_EQ(jumpsOfFirstSection(R"(== door
~ if d6 == 1
    -> 14
-> (ask_number("Which?", 1, 99)) among 14, 90 else wrong
== 14
~ win
== 90
~ win
== wrong
~ lose
)"),
            expected);
}

TEST(Destinations, FollowEachArmOfAMatchAndNeverSkipIt) {
  const std::vector<std::string> expected = {"low @4", "high @6"};
  EXPECT_EQ(jumpsOfFirstSection(R"(== fork
~ match d6
    ~ case 1..3
        -> low
    ~ case 4, 5
        -> high
-> never
== low
~ win
== high
~ win
== never
~ lose
)"),
            expected);
}

TEST(Destinations, PutAProceduresJumpDownToTheCallThatNamesItsSection) {
  const std::vector<std::string> expected = {"home computed @5", "cave computed @7"};
  EXPECT_EQ(jumpsOfFirstSection(R"(~ def flee(to: section = home) -> bool
    -> (to)
== road
~ if d6 == 1
    ~ flee()
~ else
    ~ flee(cave)
== home
~ win
== cave
~ lose
)"),
            expected);
}

}  // namespace
}  // namespace ff::test
