#pragma once

#include <string>

#include "compiler/frontend/source/Diagnostics.h"

namespace ff {

/// A code's row in docs/diagnostics.md, which the build embeds, as sentences.
struct RuleHelp {
  std::string meaning;
  std::string fix;
};

RuleHelp helpFor(const CodeInfo& code);

}  // namespace ff
