#pragma once

#include <string_view>

namespace ff {

/// What to write instead of a statement from another language. Empty for any other word.
std::string_view adviceForForeignWord(std::string_view word);

}  // namespace ff
