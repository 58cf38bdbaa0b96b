#pragma once

#include "compiler/syntax/LineParser.h"

// Text that the reader would see by the rules of the language, but hardly by the author's intent.
namespace ff {

/// `~win`, `*Go -> cave`, `*set gold 3`, `=> cave`, `= cave`, `Look: ![A cave](cave.png)`
void warnIfProseIsCode(Excerpt line, LineParser& parser, Diagnostics& diagnostics);

/// `Climb [if has(rope)]`. `line` is what follows a choice's `*`.
void warnIfLabelHasOption(Excerpt line, LineParser& parser, Diagnostics& diagnostics);

/// `The Attic [allow no-ending]`
void warnIfTitleHasOption(Excerpt title, Diagnostics& diagnostics);

}  // namespace ff
