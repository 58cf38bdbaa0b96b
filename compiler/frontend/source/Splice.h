#pragma once

#include <algorithm>
#include <vector>

namespace ff {

/// Puts `added` in the place of `count` elements. The rest stay put if there are as many.
template <typename Element>
void splice(std::vector<Element>& all, std::size_t first, std::size_t count,
            std::vector<Element> added) {
  const auto common = static_cast<std::ptrdiff_t>(std::min(count, added.size()));
  const auto start = all.begin() + static_cast<std::ptrdiff_t>(first);
  const auto rest = std::move(added.begin(), added.begin() + common, start);
  all.insert(all.erase(rest, start + static_cast<std::ptrdiff_t>(count)),
             std::move_iterator(added.begin() + common), std::move_iterator(added.end()));
}

}  // namespace ff
