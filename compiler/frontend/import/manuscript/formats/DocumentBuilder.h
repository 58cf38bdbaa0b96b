#pragma once

#include "compiler/frontend/import/manuscript/formats/Formats.h"

namespace ff::manuscript {

void requireTextWithinLimit(std::size_t bytes);

/// Takes a document's parts in the order in which a reader meets them. It trims each line, and
/// drops the empty ones.
class DocumentBuilder {
 public:
  /// Also ends the one before.
  void beginParagraph(Paragraph::Kind kind, int level = 0,
                      Paragraph::Gap gap = Paragraph::Gap::BlankLine);
  void endParagraph();
  /// Ends a line of the paragraph.
  void breakLine(Paragraph::Gap gap);
  /// What has been added to the current line.
  Paragraph& line() { return line_; }

  void addText(std::string_view words, Emphasis emphasis, std::uint32_t origin = 0);
  /// Counts towards the document's language, which is that of most of its text.
  void countLanguage(const std::string& tag, std::size_t bytes) { languages_[tag] += bytes; }
  /// An anchor on an empty line belongs to the next that has text.
  void addAnchor(std::string name) { line_.anchors.push_back(std::move(name)); }
  void beginLink(std::string anchor, bool showsPage = false);
  void endLink();
  bool isInLink() const { return link_.has_value(); }
  /// It follows the current line.
  void addPicture(ast::Name file, std::string_view description);

  /// The place of the next paragraph.
  std::size_t position() const { return document_.paragraphs.size(); }
  /// A text box follows the paragraph that it is anchored in, which starts at `anchor`. But if the
  /// box, which starts at `box`, has held only a number, then it is that paragraph's heading.
  void endTextBox(std::size_t anchor, std::size_t box);

  /// A row whose cells have one line each becomes one line.
  void beginRow();
  void endCell();
  void endRow();

  Document& document() { return document_; }
  Document finish();

 private:
  struct Row {
    /// Indices of paragraphs.
    std::size_t start = 0;
    std::size_t startOfCell = 0;
    bool isSimple = true;
  };

  void countText(std::size_t bytes);

  Document document_;
  Paragraph line_;
  std::optional<Hyperlink> link_;
  std::vector<Paragraph> pictures_;
  std::vector<Row> rows_;
  std::map<std::string, std::size_t> languages_;
  std::size_t bytes_ = 0;
  bool isInParagraph_ = false;
  bool followsBlankLine_ = true;
};

}  // namespace ff::manuscript
