#pragma once

#include <string_view>

#include "compiler/source/Diagnostics.h"
#include "compiler/source/Sources.h"

namespace ff {

/// Prints the diagnostics of one or more books, in one format, as they are added.
class Report {
 public:
  virtual ~Report() = default;

  virtual void add(const Diagnostic& diagnostic, const Sources& sources) = 0;
  /// A book could not be read at all. The user has been told why, on standard error.
  virtual void addUnreadable(std::string_view /*message*/) {}
  virtual void finish() {}

  void addAll(const Diagnostics& diagnostics, const Sources& sources) {
    for (const Diagnostic& diagnostic : diagnostics.all()) add(diagnostic, sources);
  }
};

}  // namespace ff
