#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/frontend/import/manuscript/formats/DocxStyles.h"
#include "runtime/support/PercentEscapes.h"
#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace docx {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPathBytes = 1'024;

/// What one part of the archive refers to.
class Relationships {
 public:
  Relationships(Package& package, const fs::path& part) {
    const fs::path folder = part.parent_path();
    for (const pugi::xml_node node :
         package.xml(folder / "_rels" / (part.filename().string() + ".rels"))) {
      if (node.type() != pugi::node_element) continue;
      std::string target =
          percentDecoded(node.attribute("Target").value()).substr(0, kMaxPathBytes);
      if (!node.attribute("TargetMode") && !target.starts_with('#'))
        target = (folder / target).lexically_normal().relative_path();
      byId_.emplace(node.attribute("Id").value(), target);
      byType_.emplace(fs::path(node.attribute("Type").value()).filename(), std::move(target));
    }
  }

  /// These two give a path in the archive, or an address, or "".
  const std::string& withId(pugi::xml_attribute id) { return byId_[id.value()]; }
  const std::string& ofType(const std::string& type) { return byType_[type]; }

 private:
  std::unordered_map<std::string, std::string> byId_;
  std::unordered_map<std::string, std::string> byType_;
};

/// Word works out a field's text from its instruction, and keeps the last result in the file.
struct Field {
  std::string instruction;
  bool isInResult = false;
  bool isLink = false;
  bool isContents = false;
};

bool isDeleted(pugi::xml_node properties) {
  return !childOf(properties, "del").empty() || !childOf(properties, "moveFrom").empty();
}

/// Deleted text has elements of its own, but text that was moved away does not.
bool hasText(pugi::xml_node paragraph) {
  const auto isText = [](pugi::xml_node node) {
    return localNameOf(node) == "t" && localNameOf(node.parent().parent()) != "moveFrom";
  };
  return !paragraph.find_node(isText).empty();
}

/// Reads the document as it would be with every tracked change accepted.
class Reader {
 public:
  Reader(Package& package, const std::string& mainPart)
      : package_(package),
        body_(childOf(package.requiredXml(mainPart), "body")),
        relationships_(package, mainPart),
        styles_(package.xml(relationships_.ofType("styles"))),
        numbering_(package.xml(relationships_.ofType("numbering"))) {
    for (const char* kind : {"footnote", "endnote"}) {
      for (const pugi::xml_node note : package.xml(relationships_.ofType(kind + std::string("s"))))
        notes_.emplace(kind + std::string("Reference") + attributeOf(note, "id").value(), note);
    }
  }

  Document read() {
    readChildren(body_);
    return builder_.finish();
  }

 private:
  void readChildren(pugi::xml_node parent) {
    const DepthGuard guard(depth_);
    for (const pugi::xml_node child : parent) readElement(child);
  }

  void readElement(pugi::xml_node node) {
    const std::string_view name = localNameOf(node);
    if (name == "p") return readParagraph(node);
    if (name == "r") return readRun(node);
    if (name == "tr") return readRow(node);
    if (name == "hyperlink") return readHyperlink(node);
    if (name == "bookmarkStart") return builder_.addAnchor(attributeOf(node, "name").value());
    if (name == "AlternateContent") return readChildren(childOf(node, "Choice"));
    if (name == "del" || name == "moveFrom" || name.ends_with("Pr")) return;
    if (name == "fldSimple") {
      fields_.push_back({attributeOf(node, "instr").value()});
      beginResult();
    }
    readChildren(node);
    if (name == "fldSimple") endField();
    if (name == "tc") builder_.endCell();
  }

  void readRow(pugi::xml_node row) {
    if (isDeleted(childOf(row, "trPr"))) return;
    builder_.beginRow();
    readChildren(row);
    builder_.endRow();
  }

  void readParagraph(pugi::xml_node paragraph) {
    const pugi::xml_node properties = childOf(paragraph, "pPr");
    Style style = styles_[valueOf(properties, "pStyle").value()];
    style.apply(properties);
    // Where the mark at its end is deleted, it runs on into the next. A drop capital does so too.
    const bool runsOn = isDeleted(childOf(properties, "rPr")) ||
                        !attributeOf(childOf(properties, "framePr"), "dropCap").empty();
    const bool isContinued = std::exchange(runsOn_, runsOn) && !builder_.line().text.empty();
    if (!isContinued) beginParagraph(style, runsOn && !hasText(paragraph));
    font_ = style.font;
    if (builder_.line().kind != Paragraph::Kind::Prose &&
        builder_.line().kind != Paragraph::Kind::Bullet)
      font_ = {.isHidden = font_.isHidden, .language = font_.language};
    const std::size_t anchor = builder_.position();
    readChildren(paragraph);
    if (runsOn) return;
    // A bookmark between two paragraphs belongs to the second.
    builder_.endParagraph();
    for (const pugi::xml_node aside : std::exchange(asides_, {})) {
      const std::size_t box = builder_.position();
      readChildren(aside);
      if (localNameOf(aside) == "txbxContent") builder_.endTextBox(anchor, box);
    }
  }

  void beginParagraph(const Style& style, bool isGone) {
    const Numbering::Label label =
        style.list != 0 && !isGone ? numbering_.next(style.list, style.depth) : Numbering::Label{};
    Paragraph::Kind kind = label.isBullet ? Paragraph::Kind::Bullet : Paragraph::Kind::Prose;
    kind = style.kind.value_or(style.level > 0 ? Paragraph::Kind::Heading : kind);
    if (openContents_ > 0) kind = Paragraph::Kind::Contents;
    builder_.beginParagraph(kind, kind == Paragraph::Kind::Heading ? style.level : 0,
                            Paragraph::Gap::ParagraphMark);
    if (!label.text.empty()) Font{.isBold = style.font.isBold}.write(label.text + " ", builder_);
  }

  void readHyperlink(pugi::xml_node link) {
    const std::string& address = relationships_.withId(attributeOf(link, "id"));
    std::string anchor = attributeOf(link, "anchor").value();
    if (!address.empty()) anchor = address.starts_with('#') ? address.substr(1) : "";
    if (!anchor.empty()) builder_.beginLink(anchor);
    readChildren(link);
    if (!anchor.empty()) builder_.endLink();
  }

  /// Italics within an italic style are upright, unless they are set on the run itself.
  Font fontOfRun(pugi::xml_node properties) {
    Font font;
    if (const pugi::xml_attribute id = valueOf(properties, "rStyle"))
      font = styles_[id.value()].font;
    if (font.isItalic == true && font_.isItalic == true) font.isItalic = false;
    font.isUnderlined = false;
    return fontOf(properties).over(font).over(font_).over(styles_.defaultFont());
  }

  void readRun(pugi::xml_node run) {
    const Font font = fontOfRun(childOf(run, "rPr"));
    for (const pugi::xml_node part : run) {
      const std::string_view name = localNameOf(part);
      if (name == "fldChar") {
        readFieldMark(attributeOf(part, "fldCharType").value());
      } else if (!fields_.empty() && !fields_.back().isInResult) {
        if (name == "instrText") fields_.back().instruction += part.child_value();
      } else if (font.isHidden != true) {
        readRunPart(part, name, font);
      }
    }
  }

  void readRunPart(pugi::xml_node part, std::string_view name, const Font& font) {
    if (name == "t") return font.write(part.child_value(), builder_);
    if (name == "tab" || name == "ptab") return font.write("\t", builder_);
    if (name == "noBreakHyphen") return font.write("‑", builder_);
    if (name == "br" || name == "cr") return builder_.breakLine(Paragraph::Gap::LineBreak);
    if (name == "ruby") return readChildren(childOf(part, "rubyBase"));
    if (name == "sym") return font.write(symbolOf(part), builder_);
    if (name == "drawing" || name == "pict" || name == "object") return readDrawing(part, "");
    if (name == "AlternateContent") return readDrawing(childOf(part, "Choice"), "");
    if (!name.ends_with("noteReference")) return;
    if (const auto note = notes_.extract(std::string(name) + attributeOf(part, "id").value()))
      asides_.push_back(note.mapped());
  }

  /// Word turns a typed `-->` into a character of a symbol font.
  static std::string_view symbolOf(pugi::xml_node symbol) {
    const std::string code = absl::AsciiStrToUpper(attributeOf(symbol, "char").value());
    return code == "F0E0" || code == "F0E8" || code == "F0F0" || code == "F0AE" ? "→" : "•";
  }

  void readDrawing(pugi::xml_node node, std::string_view description) {
    const DepthGuard guard(depth_);
    for (const pugi::xml_node child : node) {
      const std::string_view name = localNameOf(child);
      if (name == "docPr") description = child.attribute("descr").value();
      if (name == "docPr" && description.empty()) description = child.attribute("title").value();
      if (name == "txbxContent") {
        asides_.push_back(child);
      } else if (name == "blip" || name == "imagedata") {
        addPicture(child, description);
      } else if (name != "Fallback") {
        readDrawing(child,
                    child.attribute("alt").empty() ? description : child.attribute("alt").value());
      }
    }
  }

  void addPicture(pugi::xml_node image, std::string_view description) {
    for (const std::string_view attribute : {"embed", "link", "id"}) {
      const std::string& path = relationships_.withId(attributeOf(image, attribute));
      if (!path.empty()) return package_.addPicture(path, description, builder_);
    }
  }

  void readFieldMark(std::string_view type) {
    if (type == "begin") fields_.emplace_back();
    if (fields_.empty() || type == "begin") return;
    const bool hasResult = fields_.back().isInResult;
    if (!hasResult) beginResult();
    if (type != "end") return;
    // This field alone has no result in the file.
    if (!hasResult && fields_.back().instruction.find("AUTONUM") != std::string::npos)
      font_.write(std::to_string(++autonumber_) + ".", builder_);
    endField();
  }

  void beginResult() {
    Field& field = fields_.back();
    field.isInResult = true;
    const std::vector<std::string> words =
        absl::StrSplit(field.instruction, absl::ByAnyChar(" \""), absl::SkipEmpty());
    if (words.empty()) return;
    const std::string type = absl::AsciiStrToUpper(words.front());
    field.isContents = type == "TOC" || type == "INDEX";
    if (field.isContents) {
      ++openContents_;
      builder_.line().kind = Paragraph::Kind::Contents;
    }
    if (words.size() < 2 || builder_.isInLink()) return;
    if (type == "REF" || type == "PAGEREF") builder_.beginLink(words[1], type == "PAGEREF");
    if (type == "HYPERLINK" && words.size() > 2 && words[1] == "\\l") builder_.beginLink(words[2]);
    if (type == "HYPERLINK" && words[1].starts_with('#')) builder_.beginLink(words[1].substr(1));
    field.isLink = builder_.isInLink();
  }

  void endField() {
    if (fields_.empty()) return;
    if (fields_.back().isLink) builder_.endLink();
    if (fields_.back().isContents) {
      --openContents_;
      if (builder_.line().text.empty()) builder_.line().kind = Paragraph::Kind::Prose;
    }
    fields_.pop_back();
  }

  Package& package_;
  pugi::xml_node body_;
  Relationships relationships_;
  Styles styles_;
  Numbering numbering_;
  /// By the name and the id of the element that refers to them.
  std::unordered_map<std::string, pugi::xml_node> notes_;
  DocumentBuilder builder_;

  /// That of the current paragraph's style.
  Font font_;
  /// The text boxes and notes that follow the current paragraph.
  std::vector<pugi::xml_node> asides_;
  std::vector<Field> fields_;
  int openContents_ = 0;
  int autonumber_ = 0;
  bool runsOn_ = false;
  int depth_ = 0;
};

}  // namespace
}  // namespace docx

Document parseDocx(std::string_view bytes) {
  Package package(bytes, "a Word document");
  docx::Relationships top(package, "");
  const std::string mainPart = top.ofType("officeDocument");
  return docx::Reader(package, mainPart.empty() ? "word/document.xml" : mainPart).read();
}

}  // namespace ff::manuscript
