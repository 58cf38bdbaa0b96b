#pragma once

#include <map>
#include <string>
#include <vector>

#include "vm/Story.h"

// The words of a paper edition, which is all that a file format needs of it.
namespace ff::paper {

/// An index into `Edition::sections`.
using SectionId = std::uint32_t;

struct Run {
  enum class Kind : std::uint8_t {
    Words,   ///< They may hold line breaks.
    Link,    ///< The number of a section to turn to.
    Number,  ///< The number of a section that is only mentioned.
    Box,     ///< To be ticked.
  };

  /// A section's number is filled in last, once there is one.
  std::string text;
  Emphasis emphasis = Emphasis::None;
  Kind kind = Kind::Words;
  SectionId section = 0;

  bool isItalic() const { return emphasis == Emphasis::Italic || emphasis == Emphasis::Both; }
  bool isBold() const { return emphasis == Emphasis::Bold || emphasis == Emphasis::Both; }
};
using Text = std::vector<Run>;

enum class Style : std::uint8_t {
  Prose,
  Verse,
  SceneBreak,
  Picture,
  Heading,      ///< Of a rule.
  Instruction,  ///< What the reader must do.
  Choice,       ///< Marked with an arrowhead, which tells the reader that they may take an action.
  Case,         ///< One of a list of conditions, or of choices that allow no action.
  Scores,       ///< A foe's, for example. Tabs part the columns.
  Arrival,      ///< Tells the reader that they have solved a puzzle.
  Ending,
};

struct Paragraph {
  Style style = Style::Prose;
  /// A picture's is its description.
  Text text;
  /// A key of `Pages::pictures`.
  std::string picture;
  /// For `Style::Ending`.
  Outcome outcome = Outcome::End;
};

struct Chapter {
  std::string title;
  std::vector<Paragraph> paragraphs;
};

struct SheetBox {
  std::string label;
  /// Small print in the box, a line for each thing to write there.
  std::vector<std::string> captions;
};

/// Boxes of one kind, side by side.
struct SheetPanel {
  enum class Kind : std::uint8_t { Numbers, Lists, Ticks };

  Kind kind = Kind::Numbers;
  /// May be empty.
  std::string heading;
  std::vector<SheetBox> boxes;

  std::size_t columns() const;
};

struct Sheet {
  std::string title;
  /// None if the reader has nothing to note.
  std::vector<SheetPanel> panels;
};

struct NumberedSection {
  SectionId id = 0;
  std::int32_t number = 0;
  std::string title;
  /// By which the reader knows a first visit.
  bool hasBox = false;
  std::vector<Paragraph> paragraphs;
};

struct PictureFile {
  std::string_view mediaType;
  std::string bytes;
  /// A name that any format can hold, such as "picture-1.png".
  std::string plainName;
};

struct Pages {
  std::string title;
  std::string author;
  std::string description;
  /// A BCP 47 tag.
  std::string language;
  bool isRightToLeft = false;
  /// What tells this book from others.
  std::string identity;

  Chapter rules;
  /// It may be empty, and does not start a new page.
  Chapter opening;
  Sheet sheet;
  /// For a table of contents.
  std::string storyTitle;
  /// In order of number.
  std::vector<NumberedSection> sections;
  std::map<std::string, PictureFile> pictures;
};

/// Whether the page must not end after it: it leads into a list or an ending, or is in a short
/// list.
bool keepsWithNext(const std::vector<Paragraph>& paragraphs, std::size_t at);

/// Without emphasis or links.
std::string plainTextOf(const Text& text);

/// Of a paragraph of `Style::Scores`.
std::vector<Text> columnsOf(const Text& text);

}  // namespace ff::paper
