#pragma once

#include <string_view>

namespace ff {

/// Enough of a file to tell its format, even after the long prologue that some programs give an
/// SVG.
inline constexpr std::size_t kPictureHeadBytes = std::size_t{16} << 10;

struct PictureFormat {
  /// Empty if a browser could not show the file.
  std::string_view mediaType;
  /// Then why not, and what to do, in words that follow the file's name.
  std::string_view fault;
};

/// Goes by the start of a file, whatever its name.
PictureFormat pictureFormatOf(std::string_view head);

}  // namespace ff
