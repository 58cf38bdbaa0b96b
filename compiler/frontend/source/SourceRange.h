#pragma once

#include <cstdint>
#include <string_view>

namespace ff {

/// Bytes of a book's source. Its files are numbered one after another, so an offset also names a
/// file.
struct SourceRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool operator==(const SourceRange&) const = default;
};

/// Source text that knows where it stands.
struct Excerpt {
  std::string_view text;
  std::uint32_t offset = 0;

  SourceRange range() const { return {offset, offset + static_cast<std::uint32_t>(text.size())}; }

  /// `part` is a view into `text`.
  Excerpt narrowedTo(std::string_view part) const {
    return {part, offset + static_cast<std::uint32_t>(part.data() - text.data())};
  }

  Excerpt slice(std::size_t start, std::size_t length = std::string_view::npos) const {
    return narrowedTo(text.substr(start, length));
  }
};

}  // namespace ff
