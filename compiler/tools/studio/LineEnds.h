#pragma once

#include <string>
#include <string_view>

// The page edits text with no BOM, whose lines end in LF. A file keeps what it had.
namespace ff::studio {

std::string plainTextOf(std::string_view bytes);

/// `text` with the BOM and the line ends of `earlier`. Where those are mixed, a line that has not
/// changed keeps its own, and a new one gets the commonest.
std::string inStyleOf(std::string_view earlier, std::string_view text);

}  // namespace ff::studio
