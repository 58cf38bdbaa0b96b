#pragma once

#include <string_view>

#include "runtime/save/Reply.h"

namespace ff {

enum class ReplyStatus : std::uint8_t { Taken, Disabled, NoMatch };

struct ParsedReply {
  ReplyStatus status = ReplyStatus::NoMatch;
  /// Set only if the status is `Taken`.
  Reply reply;
};

/// What a reader typed, as an answer to the game's question: at a menu, a position or a key in any
/// letter case.
ParsedReply parseReply(const Machine& game, std::string_view typed);

}  // namespace ff
