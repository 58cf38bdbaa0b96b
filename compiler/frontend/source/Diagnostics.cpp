#include "compiler/frontend/source/Diagnostics.h"

#include <algorithm>

namespace ff {

Diagnostic& Diagnostic::addNote(SourceRange where, std::string text) {
  note = {where, std::move(text)};
  return *this;
}

Diagnostic& Diagnostic::suggest(const std::optional<std::string>& guess, std::string_view advice) {
  replacement = guess;
  if (guess) {
    message += fmt::format("; did you mean `{}`?", *guess);
  } else if (!advice.empty()) {
    message += fmt::format("; {}", advice);
  }
  return *this;
}

Diagnostic& Diagnostic::offer(std::optional<Fix> fix) {
  if (!fix) return *this;
  if (!replacement && fixes.empty() && fix->kind == Fix::Kind::Replace && fix->range == range) {
    replacement = std::move(fix->text);
  } else {
    fixes.push_back(std::move(*fix));
  }
  return *this;
}

void Diagnostic::dropFixes() {
  replacement.reset();
  fixes.clear();
}

std::size_t Diagnostics::count(Severity severity) const {
  return std::ranges::count(all_, severity, &Diagnostic::severity);
}

}  // namespace ff
