#pragma once

#include <fmt/core.h>

#include <array>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "compiler/frontend/source/Fix.h"

namespace ff {

/// A note fails nothing, even under `--strict`.
enum class Severity : std::uint8_t { Error, Warning, Note };

constexpr std::string_view nameOf(Severity severity) {
  if (severity == Severity::Note) return "note";
  return severity == Severity::Error ? "error" : "warning";
}

enum class Code : std::uint8_t {
#define FF_DIAGNOSTIC(Name, ...) Name,
#include "compiler/frontend/source/Diagnostics.def"
};

struct CodeInfo {
  std::string_view name;
  Severity severity;
  std::string_view summary;
};

inline constexpr std::array kCodes = {
#define FF_DIAGNOSTIC(Name, code, severity, summary) CodeInfo{code, Severity::severity, summary},
#include "compiler/frontend/source/Diagnostics.def"
};

constexpr const CodeInfo& infoOf(Code code) { return kCodes.at(static_cast<std::size_t>(code)); }

struct Diagnostic {
  struct Note {
    SourceRange range;
    std::string message;
  };

  Code code;
  Severity severity;
  SourceRange range;
  /// What is wrong and then, after a semicolon, how to mend it.
  std::string message;
  std::optional<Note> note;
  /// Further lines that point at no place, such as the choices that lead to a fault.
  std::vector<std::string> details;
  /// What the text in `range` should probably be.
  std::optional<std::string> replacement;
  /// The other ways to mend it, the likeliest first.
  std::vector<Fix> fixes;
  /// The one that it stands in.
  std::optional<std::string> section;
  /// Findings with the same cause, which are not reported on their own. `details` sums them up.
  std::vector<Diagnostic> consequences;

  template <typename... Args>
  Diagnostic(Code code, SourceRange range, fmt::format_string<Args...> format, Args&&... args)
      : code(code),
        severity(infoOf(code).severity),
        range(range),
        message(fmt::format(format, std::forward<Args>(args)...)) {}

  Diagnostic& addNote(SourceRange where, std::string text);
  /// Adds "did you mean" if there is a guess, and otherwise the advice, if there is any.
  Diagnostic& suggest(const std::optional<std::string>& guess, std::string_view advice = "");
  /// The first, if it replaces just `range`, becomes the `replacement`.
  Diagnostic& offer(std::optional<Fix> fix);
  /// For one that is moved to other text.
  void dropFixes();
};

/// All that one run has found.
class Diagnostics {
 public:
  template <typename... Args>
  Diagnostic& report(Code code, SourceRange range, fmt::format_string<Args...> format,
                     Args&&... args) {
    return all_.emplace_back(code, range, format, std::forward<Args>(args)...);
  }

  void add(Diagnostic diagnostic) { all_.push_back(std::move(diagnostic)); }

  std::size_t count(Severity severity) const;
  std::deque<Diagnostic>& all() { return all_; }
  const std::deque<Diagnostic>& all() const { return all_; }

 private:
  std::deque<Diagnostic> all_;
};

}  // namespace ff
