#include "compiler/analysis/playtest/Reports.h"
#include "compiler/tools/operations/Playtest.h"
#include "test/unit/compiler/tools/operations/BookInMemory.h"

namespace ff::test {
namespace {

using PlaytestOperation = BookInMemory;

TEST_F(PlaytestOperation, GivesTheSameReportWithAndWithoutThreads) {
  const Compilation book = checkText(kCoinBook);
  const operations::PlaytestRequest request{{.runs = 2'000, .threads = 3}};
  const auto alone = operations::runPlaytest(book, request, host);
  EXPECT_EQ(alone.findings.outcomes.total(), 2'000U);
  EXPECT_NEAR(alone.findings.outcomes.win, 500, 100);

  int threads = 0;
  host.startThread = [&](std::function<void()> work) {
    ++threads;
    return std::async(std::launch::async, std::move(work));
  };
  EXPECT_EQ(jsonReport(operations::runPlaytest(book, request, host).findings),
            jsonReport(alone.findings));
  EXPECT_GE(threads, 3);
}

TEST_F(PlaytestOperation, ReportsItsProgress) {
  operations::runPlaytest(checkText(kCoinBook), {{.runs = 2'000}}, host);
  ASSERT_GT(reports.size(), 10U);
  EXPECT_TRUE(std::ranges::is_sorted(reports, {}, &operations::ProgressReport::done));
  EXPECT_EQ(reports.back().part, 1.0);
  EXPECT_EQ(reports.back().text(), "2,000 of 2,000 games");
}

TEST_F(PlaytestOperation, CancelledItGivesTheGamesSoFar) {
  const Compilation book = checkText(kCoinBook);
  cancelAfterReports(40);
  const auto result = operations::runPlaytest(book, {{.runs = 1'000'000'000}}, host);
  EXPECT_EQ(reports.size(), 40U);
  EXPECT_EQ(result.findings.outcomes.total(), reports.back().done);
  EXPECT_EQ(result.findings.runsWanted, 1'000'000'000U);
}

TEST_F(PlaytestOperation, CancellingStopsItsThreads) {
  const Compilation book = checkText(kCoinBook);
  host.startThread = [](std::function<void()> work) {
    return std::async(std::launch::async, std::move(work));
  };
  cancelAfterReports(1);
  const auto result = operations::runPlaytest(book, {{.runs = 1'000'000'000, .threads = 2}}, host);
  EXPECT_LT(result.findings.outcomes.total(), result.findings.runsWanted);
}

TEST_F(PlaytestOperation, AnErrorHasItsFileAndACommandThatShowsIt) {
  files.write("tale/parts/well.ff", "== well\n~ gold = 10 / gold\n~ win\n");
  files.write("tale/book.ff", "~ use \"parts/well.ff\"\n~ var gold = 1\n== gate\n-> well\n");
  const Compilation book = operations::check({.source = "tale/book.ff", .isDraft = true}, host);
  const auto result = operations::runPlaytest(book, {{.runs = 5}, {.settings = {"gold=0"}}}, host);
  ASSERT_EQ(result.findings.errors.size(), 1U);
  const playtest::Findings::Error& error = result.findings.errors.front();
  EXPECT_EQ(error.file, "tale/parts/well.ff");
  EXPECT_TRUE(holds(error.command, "ffc tale/book.ff --draft && ffvm tale/book.ffb --seed "));
  EXPECT_TRUE(holds(error.command, " --set gold=0"));
}

}  // namespace
}  // namespace ff::test
