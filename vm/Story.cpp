#include "vm/Story.h"

#include <algorithm>
#include <array>

namespace ff {
namespace {

bool takesNoSpaceBefore(std::string_view text) {
  constexpr auto kClosers =
      std::to_array<std::string_view>({"\n", ".", ",", ";", ":", "!", "?", ")", "…", "”", "»"});
  return text.empty() || std::ranges::any_of(kClosers, [&](std::string_view closer) {
           return text.starts_with(closer);
         });
}

}  // namespace

void RichText::append(std::string_view more, Emphasis emphasis) {
  if (!std::exchange(isBuilt_, true)) built_ = quoted_;
  const std::size_t begin = built_.size();
  built_ += more;
  if (emphasis == Emphasis::None || more.empty()) return;
  if (!spans_.empty() && spans_.back().end == begin && spans_.back().emphasis == emphasis) {
    spans_.back().end = built_.size();
  } else {
    spans_.push_back({begin, built_.size(), emphasis});
  }
}

void RichText::takeBuilt(RichText& other) {
  *this = other;
  other.clear();
}

void RichText::closeGaps(std::span<const std::size_t> gaps) {
  const std::string_view whole = text();
  std::string kept;
  // The positions in `whole` of the spaces that go.
  std::vector<std::size_t> dropped;
  std::size_t next = 0;
  std::size_t endOfKept = 0;
  for (const std::size_t gap : gaps) {
    if (gap > next) {
      kept += whole.substr(next, gap - next);
      next = endOfKept = gap;
    }
    const std::string_view rest = whole.substr(next);
    const char before = kept.empty() ? '\n' : kept.back();
    if (rest.starts_with(' ') && (before == ' ' || before == '\n' || before == '(')) {
      dropped.push_back(next++);
    } else if (before == ' ' && takesNoSpaceBefore(rest)) {
      kept.pop_back();
      dropped.push_back(--endOfKept);
    }
  }
  if (dropped.empty()) return;

  built_ = std::move(kept.append(whole.substr(next)));
  isBuilt_ = true;
  std::ranges::sort(dropped);
  const auto shift = [&](auto& stretch) {
    for (std::size_t* edge : {&stretch.begin, &stretch.end}) {
      const std::size_t earlier = std::ranges::lower_bound(dropped, *edge) - dropped.begin();
      *edge = std::min(*edge - std::min(earlier, *edge), built_.size());
    }
  };
  std::ranges::for_each(spans_, shift);
  std::ranges::for_each(figures_, shift);
  std::erase_if(spans_, [](const Span& span) { return span.begin >= span.end; });
}

}  // namespace ff
