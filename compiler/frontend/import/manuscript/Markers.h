#pragma once

#include "compiler/frontend/import/manuscript/Manuscript.h"

namespace ff::manuscript {

/// A number at the start of a paragraph, which may begin a section.
struct Marker {
  /// From the least like a section's heading to the most.
  enum class Form : std::uint8_t {
    Leading,  ///< Text follows it, as in a list; or it is in a table.
    Plain,    ///< It stands alone.
    Bold,
    Adorned,  ///< "== 12 ==", "§ 12", "Section 12".
    Heading,
  };

  /// The index of its block.
  std::size_t block = 0;
  std::uint32_t number = 0;
  /// As in `12a`.
  std::string suffix;
  /// With the suffix.
  Span digits;
  /// What follows it and its ornaments.
  Span rest;
  bool isRestTitle = false;
  Form form = Form::Leading;
  /// Markers that were typed in the same way have the same look.
  std::u32string look;
  /// As in "Chapter 12".
  bool hasWord = false;
};

std::optional<Marker> markerOf(const Block& block, std::size_t index);

}  // namespace ff::manuscript
