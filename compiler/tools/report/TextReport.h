#pragma once

#include "compiler/tools/report/Report.h"
#include "runtime/system/Console.h"

namespace ff {

/// For people: each message with its line of source, and then a count.
class TextReport : public Report {
 public:
  explicit TextReport(std::FILE* stream) : stream_(stream), paint_(stream) {}

  void addUnreadable(std::string_view /*message*/) override { isComplete_ = false; }
  void finish() override;

 protected:
  void add(const Diagnostic& diagnostic, const Sources& sources) override;

 private:
  void show(const Sources& sources, SourceRange range, Style style, std::string_view label,
            std::string_view message);

  std::FILE* stream_;
  Painter paint_;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  bool isComplete_ = true;
};

/// Prints a text report on standard error, or nothing if there are no diagnostics.
void printDiagnostics(const Diagnostics& diagnostics, const Sources& sources);

}  // namespace ff
