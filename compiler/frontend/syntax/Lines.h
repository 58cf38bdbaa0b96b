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
  Comment,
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

/// Whether the line holds a comment and nothing else.
bool isCommentLine(std::string_view line);
/// The start of the first heading's line from `from` on, or else the end of the text. It is much
/// quicker than a `LineScanner`.
std::size_t findHeading(std::string_view text, std::size_t from);

struct Line {
  LineKind kind = LineKind::EndOfFile;
  Indent indent;
  /// Without the space on either side. A continued `~` line has its line ends and comments in it.
  Excerpt content;
  bool followsBlank = false;

  bool isStory() const { return kind <= LineKind::SceneBreak; }
};

/// Goes through a file's lines, past blank ones, and tells each one's kind by its first characters.
class LineScanner {
 public:
  enum Comments : std::uint8_t { SkipComments, KeepComments };

  explicit LineScanner(Excerpt file, Comments comments = SkipComments)
      : rest_(file), comments_(comments) {
    advance();
  }

  const Line& peek() const { return line_; }
  Line take();

 private:
  void advance();

  Excerpt rest_;
  Comments comments_;
  Line line_;
};

}  // namespace ff
