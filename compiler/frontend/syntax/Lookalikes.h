#pragma once

#include <array>

#include "compiler/frontend/syntax/LineParser.h"

// Text that the reader would see by the rules of the language, but hardly by the author's intent.
namespace ff {

/// What word processors and other languages make of `->`.
inline constexpr auto kWrongArrows =
    std::to_array<std::string_view>({"→", "–>", "—>", "=>", "- >", "⇒", "➔", "➜", "⟶", "－＞"});

/// A line of prose that looks like a mistyped choice, jump, heading or statement.
struct Lookalike {
  /// What to change, and what to.
  Excerpt at;
  std::optional<std::string> replacement;
  std::string reason;
  std::string fix;
  /// A backslash before this makes the line plain prose.
  Excerpt sign = at;
  /// Where more than `at` has to change.
  std::optional<Fix> wholeLine;
};

/// `~win`, `• Go -> cave`, `*set gold 3`, `=> cave`, `= cave`, `give(key)`. `hasBody` is whether
/// what is indented under the line looks like a choice's body.
std::optional<Lookalike> findLookalike(Excerpt line, bool hasBody, LineParser& parser);

/// Those, and `Look: ![A cave](cave.png)`.
void warnIfProseIsCode(Excerpt line, bool hasBody, LineParser& parser, Diagnostics& diagnostics);

/// `Climb [if has(rope)]`. `line` is what follows a choice's `*`.
void warnIfLabelHasOption(Excerpt line, LineParser& parser, Diagnostics& diagnostics);

/// `The Attic [allow no-ending]`
void warnIfTitleHasOption(Excerpt title, Diagnostics& diagnostics);

}  // namespace ff
