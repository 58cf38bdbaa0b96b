#pragma once

#include <stdexcept>

#include "compiler/frontend/syntax/Ast.h"

// A manuscript as its author sees it, whatever its format, before anything is known of sections.
namespace ff::manuscript {

/// Bytes of a paragraph's text.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
  bool overlaps(Span other) const { return begin < other.end && other.begin < end; }
};

/// To a place in the same file.
struct Hyperlink {
  Span span;
  std::string anchor;
  /// Then the number in its text is a page's, and not a section's.
  bool showsPage = false;
};

/// The text of a link that has none, and so shows the title or number of its section.
inline constexpr std::string_view kLinkPlaceholder = "\uFFFC";

/// It has no line break: each line of the author's paragraph is one of these.
struct Paragraph {
  enum class Kind : std::uint8_t {
    Prose,
    Title,
    Author,
    Heading,
    Bullet,
    TableRow,  ///< With a tab between its cells.
    Contents,  ///< A line of a table of contents.
    Verse,
    Victory,  ///< These two close a section, as in our own Word edition.
    Defeat,
    Picture,  ///< Its text is the description, which may be empty.
    SceneBreak,
    Remark,   ///< For the author only.
    Arrival,  ///< Names the sections whose puzzles lead here, as our own Word edition does.
    Death,    ///< Magebook's flag for a section in which the reader dies.
  };

  /// What parts it from the one before.
  enum class Gap : std::uint8_t {
    BlankLine,
    ParagraphMark,
    LineBreak,
    NewLine,  ///< In a text file, where it may only be the end of a wrapped line.
  };

  struct Run {
    std::size_t begin = 0;
    Emphasis emphasis = Emphasis::None;
    /// Where it starts in the source.
    std::uint32_t origin = 0;
  };

  Kind kind = Kind::Prose;
  /// A heading's, from 1.
  int level = 0;
  Gap gap = Gap::BlankLine;
  bool isInTable = false;
  /// A number that the word processor gave it stands at the start, as if it had been typed.
  std::string text;
  /// These two are in order.
  std::vector<Run> runs;
  std::vector<Hyperlink> hyperlinks;
  std::vector<std::string> anchors;
  /// A picture's file.
  ast::Name picture;

  Span whole() const { return {0, text.size()}; }
  std::string_view textOf(Span span) const {
    return std::string_view(text).substr(span.begin, span.size());
  }
  /// Without the blanks at its ends.
  Span trimmed(Span span) const;
  /// The index of the run that holds a byte. The text is not empty.
  std::size_t runAt(std::size_t at) const;
  bool isBold(Span span) const;
  SourceRange rangeOf(Span span) const;
  /// Whether it is words that the reader reads, and may hold a link.
  bool isText() const { return kind < Kind::Picture && kind != Kind::Contents; }

  void append(std::string_view words, Emphasis emphasis, std::uint32_t origin);
  /// With the emphasis and hyperlinks of that part.
  void append(const Paragraph& other, Span part);
  /// Adds all of `other` after a separator.
  void join(std::string_view separator, const Paragraph& other);
  void addHyperlink(Hyperlink link);
  /// The same paragraph, with only a part of its text.
  Paragraph slice(Span part) const;
};

struct Document {
  std::vector<Paragraph> paragraphs;
  /// As the file's properties give them. The language is a BCP 47 tag.
  std::string title;
  std::string author;
  std::string language;
  ast::EmbeddedPictures pictures;
};

}  // namespace ff::manuscript
