#include "compiler/tools/lsp/workspace/Locator.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff::lsp {

std::uint32_t Locator::offsetOf(ClientPosition point) const {
  const std::string_view text = file_.text;
  if (point.line >= file_.lineStarts.size()) return text.size();
  std::string_view rest = text.substr(file_.lineStarts[point.line]);
  rest = rest.substr(0, lengthOfLine(rest));
  for (std::uint32_t passed = 0; !rest.empty();) {
    const std::size_t size = unicode::first(rest).size;
    passed += unitsIn(rest.substr(0, size));
    if (passed > point.character) break;
    rest.remove_prefix(size);
  }
  return rest.data() - text.data();
}

ClientPosition Locator::pointAt(std::uint32_t offset) {
  const std::string_view text = file_.text;
  offset = std::min<std::size_t>(offset, text.size());
  const auto start = std::prev(std::ranges::upper_bound(file_.lineStarts, offset));
  if (const std::uint32_t line = start - file_.lineStarts.begin(); line != last_.line) {
    last_ = {line, 0};
    lastOffset_ = *start;
  }
  if (offset >= lastOffset_) {
    last_.character += unitsIn(text.substr(lastOffset_, offset - lastOffset_));
  } else {
    last_.character -= unitsIn(text.substr(offset, lastOffset_ - offset));
  }
  lastOffset_ = offset;
  return last_;
}

/// A character's first byte counts for all of it, so the counts of a text's pieces add up.
std::uint32_t Locator::unitsIn(std::string_view text) const {
  if (units_ == PositionEncoding::Utf8) return text.size();
  std::uint32_t count = 0;
  for (const unsigned char byte : text) {
    if ((byte & 0xC0) != 0x80) ++count;
    if (byte >= 0xF0 && units_ == PositionEncoding::Utf16) ++count;
  }
  return count;
}

}  // namespace ff::lsp
