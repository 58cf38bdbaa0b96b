#pragma once

#include <span>
#include <vector>

#include "compiler/frontend/source/Diagnostics.h"

// The form that both kinds of Adventure Book file share: lines that start with a tag.
namespace ff::folder {

struct Tag {
  std::string_view word;
  /// Its text goes on until the next tag.
  bool runsOn = false;
  /// A file may have several.
  bool repeats = false;
};

struct Entry {
  std::string_view tag;
  /// From the tag to the end of its line.
  SourceRange range;
  /// After the colon, trimmed.
  Excerpt value;

  /// Split at semicolons and trimmed, without the empty ones.
  std::vector<Excerpt> fields() const;
};

/// Reports each line that it has to ignore, and each that is given twice.
std::vector<Entry> readEntries(Excerpt file, std::span<const Tag> tags, Diagnostics& diagnostics);

/// Removes the first line from `text`, and gives it trimmed.
Excerpt takeLine(Excerpt& text);
Excerpt trimmed(Excerpt text);
/// The form in which names compare: NFC, with one plain space between words.
std::string nameIn(std::string_view words);

}  // namespace ff::folder
