#include "compiler/driver/Compilation.h"

#include <gtest/gtest.h>

#include <atomic>

namespace ff::test {
namespace {

/// Long enough for threads. Every hundredth section earns a warning as it is parsed.
std::string longBook(std::string_view lastLine) {
  constexpr int kSections = 1'200;
  std::string text = "~ var gold = 0\n";
  for (int number = 1; number < kSections; ++number) {
    text += fmt::format("== {0}\nRoom {0}, with {{gold}}.\n{1}gold += {0}\n* On -> {2}\n", number,
                        number % 100 == 0 ? "" : "~ ", number + 1);
  }
  return text + fmt::format("== {}\n{}\n", kSections, lastLine);
}

/// Its diagnostics, and its bytes if it has any. The book can be read only once, as from a pipe.
std::string outcomeOf(std::string text, const ThreadStarter& startThread) {
  const auto read = [&](const auto&...) { return std::exchange(text, ""); };
  const Compilation book("book.ff", {.read = read, .startThread = startThread});
  std::string outcome;
  for (const Diagnostic& each : book.diagnostics().all())
    outcome += fmt::format("{} {}\n", book.sources().lineAt(each.range.begin), each.message);
  return book.hasErrors() ? outcome : outcome + book.bytecode();
}

TEST(Compilation, IsTheSameWithThreadsAndWhenNoneCanBeStarted) {
  std::atomic<int> started = 0;
  const auto start = [&](std::function<void()> work) {
    ++started;
    return std::async(std::launch::async, std::move(work));
  };
  const auto refuse = [](const std::function<void()>& /*work*/) -> std::future<void> {
    throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
  };
  for (const auto& [lastLine, said] : {std::pair("~ win", "4400 this line is shown to the reader"),
                                       std::pair("~ if gold >", "4799 something is missing")}) {
    const std::string alone = outcomeOf(longBook(lastLine), {});
    EXPECT_NE(alone.find(said), std::string::npos) << lastLine;
    EXPECT_TRUE(outcomeOf(longBook(lastLine), start) == alone) << lastLine;
    EXPECT_TRUE(outcomeOf(longBook(lastLine), refuse) == alone) << lastLine;
  }
  EXPECT_GT(started, 0);
}

}  // namespace
}  // namespace ff::test
