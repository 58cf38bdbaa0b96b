#pragma once

#include <map>
#include <set>
#include <string_view>

namespace ff::save {

/// Whether one letter was added, dropped, changed or swapped with its neighbour, where that cannot
/// be what tells two things apart: not a digit, a letter on its own or a Chinese character.
bool differsByTypo(std::string_view a, std::string_view b);

using NameSet = std::set<std::string_view>;
using Spellings = std::map<std::string_view, std::string_view>;

/// Each of the `saved` names that the book still has, with its spelling there. A name that is gone
/// takes a new one only if those two, and no others, differ by a typo.
Spellings respell(const NameSet& saved, const NameSet& inBook);

}  // namespace ff::save
