#pragma once

#include <string>

#include "compiler/frontend/source/SourceRange.h"

namespace ff {

enum class LineKind : std::uint8_t {
  Prose,
  Verse,
  Picture,
  SceneBreak,
  Choice,
  Jump,
  Code,
  Heading,
  EndOfFile
};

struct Indent {
  /// Tabs and spaces; any other kind of space counts as a plain one.
  std::string marks;
  /// With four for a tab. It orders two indents truly unless they clash.
  std::size_t width = 0;

  /// Whether which is the deeper depends on how wide a tab is.
  bool clashesWith(const Indent& other) const {
    return !marks.starts_with(other.marks) && !other.marks.starts_with(marks);
  }
};

Indent indentOf(std::string_view line);

/// Takes the first line off `text`, and gives it without its line break.
Excerpt takeRawLine(Excerpt& text);

/// In one line of `~` or `->` code.
std::size_t findCommentInCode(std::string_view line);

struct Line {
  LineKind kind = LineKind::EndOfFile;
  Indent indent;
  /// Without the space on either side. A continued `~` line has its line ends and comments in it.
  Excerpt content;
  bool followsBlank = false;

  bool isStory() const { return kind <= LineKind::SceneBreak; }
};

/// Goes through a file's lines, past blank ones and comments, and tells each one's kind by its
/// first characters.
class LineScanner {
 public:
  explicit LineScanner(Excerpt file) : rest_(file) { advance(); }

  const Line& peek() const { return line_; }
  Line take();

 private:
  void advance();

  Excerpt rest_;
  Line line_;
};

}  // namespace ff
