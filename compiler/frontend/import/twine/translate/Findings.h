#pragma once

#include <set>

#include "compiler/frontend/import/twine/markup/Node.h"
#include "compiler/frontend/source/Diagnostics.h"

namespace ff::twine {

/// Tells the author what does not carry over. A place is reported once, however many pages show it.
class Findings {
 public:
  explicit Findings(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// Gives the comment that keeps the original. `why` is empty if it just has no translation.
  std::string reportUntranslated(Place place, std::string_view why = "");
  /// The same, for the story's own JavaScript.
  std::string reportScript(Place place);
  void noteDropped(Place place, const std::string& what);
  /// One note for all that has been dropped.
  void reportDropped();

  template <typename... Args>
  void warn(Code code, SourceRange range, fmt::format_string<Args...> format, Args&&... args) {
    if (isNew(code, range))
      diagnostics_.report(code, range, format, std::forward<Args>(args)...).severity =
          Severity::Warning;
  }

  /// What is reported now stands in the passages that run before the first.
  bool isInSetup = false;

 private:
  bool isNew(Code code, SourceRange range) { return reported_.emplace(code, range.begin).second; }

  Diagnostics& diagnostics_;
  std::set<std::pair<Code, std::uint32_t>> reported_;
  std::set<std::string> dropped_;
  std::optional<SourceRange> firstDropped_;
};

}  // namespace ff::twine
