#pragma once

#include <string_view>
#include <vector>

namespace ff {

/// Cuts a text into lines of at most `width` columns, or only at its own line ends if that is 0.
/// The lines are views of `text`, without the spaces at which it was cut.
std::vector<std::string_view> wrap(std::string_view text, int width);

}  // namespace ff
