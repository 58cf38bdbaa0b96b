#pragma once

#include <gtest/gtest.h>

#include "compiler/driver/MemoryFiles.h"
#include "compiler/tools/operations/Check.h"

namespace ff::test {

/// The best reader wins half of the games, and a random one a quarter.
inline constexpr const char* kCoinBook = R"(== gate
* Jump
    ~ if 1d2 == 1
        -> garden
    ~ lose
* Give up
    ~ lose
== garden
~ win
)";

/// It has more states than any search can hold.
inline constexpr const char* kEndlessBook = R"(~ var gold = 0
~ var debt = 0
== mine
* Dig
    ~ gold += 1d2
    ~ debt += 1d2
    -> mine
* [if gold == debt + 1000000] Retire -> villa
* Leave
    ~ lose
== villa
~ win
)";

/// A host that has nothing but files in memory: no threads, and no Graphviz.
struct BookInMemory : testing::Test {
  BookInMemory() {
    host.onProgress = [this](const operations::ProgressReport& report) {
      reports.push_back(report);
    };
  }

  Compilation checkText(std::string text, const char* name = "book.ff") {
    files.write(name, std::move(text));
    return operations::check({name}, host);
  }

  void cancelAfterReports(std::size_t count) {
    host.isCancelled = [this, count] { return reports.size() >= count; };
  }

  MemoryFiles files;
  operations::Host host{files.reader()};
  std::vector<operations::ProgressReport> reports;
};

/// One line for each, with its code.
inline std::string diagnosticsOf(const Compilation& book) {
  std::string text;
  for (const Diagnostic& each : book.diagnostics().all())
    text += std::string(infoOf(each.code).name) + ": " + each.message + "\n";
  return text;
}

inline testing::AssertionResult holds(std::string_view text, std::string_view part) {
  if (text.find(part) != std::string_view::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "`" << part << "` is not in:\n" << text.substr(0, 2'000);
}

}  // namespace ff::test
