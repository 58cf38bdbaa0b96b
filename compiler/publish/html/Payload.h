#pragma once

#include <string>

#include "vm/Book.h"

namespace ff {

/// The hidden elements that carry the player and a book. runtime/hosts/web/page/Payload.ts reads
/// them.
std::string payloadOf(const Book& book);

}  // namespace ff
