#include <algorithm>
#include <filesystem>
#include <utility>

#include "compiler/frontend/import/manuscript/formats/OdtStyles.h"
#include "runtime/support/PercentEscapes.h"

namespace ff::manuscript {
namespace odt {
namespace {

using Counters = std::array<std::optional<std::int64_t>, kListDepths>;

/// Counts one more item, and gives what is shown before it.
std::string nextLabel(const Levels& levels, Counters& counters, int depth, pugi::xml_node item) {
  const Level& level = levels.at(depth);
  std::optional<std::int64_t>& counter = counters.at(depth);
  counter = counter ? *counter + 1 : level.start;
  if (const pugi::xml_attribute start = attributeOf(item, "start-value"); start.as_int(-1) >= 0)
    counter = start.as_int();
  std::fill(counters.begin() + depth + 1, counters.end(), std::nullopt);
  if (level.format == 0) return "";
  std::string label = level.prefix;
  for (int outer = depth + 1 - level.shown; outer < depth; ++outer) {
    if (const char format = levels.at(outer).format)
      label += formatCounter(counters.at(outer).value_or(levels.at(outer).start), format) + ".";
  }
  return label + formatCounter(*counter, level.format) + level.suffix;
}

/// Deleted text is not where it was, but under `text:tracked-changes`.
bool isUnseen(std::string_view element) {
  constexpr std::array kUnseen = std::to_array<std::string_view>(
      {"tracked-changes", "annotation", "note-citation", "ruby-text", "number", "forms", "script",
       "hidden-text", "title", "desc", "binary-data", "object"});
  return std::ranges::count(kUnseen, element) > 0 || element.ends_with("-source");
}

class Reader {
 public:
  explicit Reader(Package& package) : package_(package) {}

  Document read() {
    if (!descendantOf(package_.xml("META-INF/manifest.xml"), "encryption-data").empty())
      throw BadDocument(Code::BadDocument, "is encrypted; save a copy that has no password");
    const pugi::xml_node content = package_.requiredXml("content.xml");
    styles_.add(childOf(package_.xml("styles.xml"), "styles"));
    styles_.add(childOf(content, "automatic-styles"));
    readChildren(childOf(childOf(content, "body"), "text"), styles_.defaultFont());
    return builder_.finish();
  }

 private:
  /// The list that is being read.
  struct List {
    const Levels* levels = nullptr;
    Counters* counters = nullptr;
    int depth = -1;
  };

  void readChildren(pugi::xml_node parent, const Font& font) {
    const DepthGuard guard(depth_);
    for (const pugi::xml_node child : parent) {
      if (child.type() == pugi::node_element) {
        readElement(child, font);
      } else if (isInParagraph_) {
        font.write(child.value(), builder_);
      }
    }
  }

  void readElement(pugi::xml_node node, const Font& font) {
    const std::string_view name = localNameOf(node);
    if (name == "p" || name == "h") return readParagraph(node);
    if (name == "span")
      return readChildren(node,
                          styles_.ofText(attributeOf(node, "style-name").value()).font.over(font));
    if (name == "s") return font.write(" ", builder_);
    if (name == "tab") return font.write("\t", builder_);
    if (name == "line-break") return builder_.breakLine(Paragraph::Gap::LineBreak);
    if (name == "list") return readList(node, font);
    if (name == "frame") return readFrame(node);
    if (name == "note-body" || name == "custom-shape") return addAside(node);
    if (isUnseen(name) || std::string_view(attributeOf(node, "display").value()) == "none") return;
    readContainer(node, name, font);
  }

  void readContainer(pugi::xml_node node, std::string_view name, const Font& font) {
    if (name == "bookmark" || name == "bookmark-start" || name.starts_with("reference-mark") ||
        name == "section")
      builder_.addAnchor(attributeOf(node, "name").value());
    if (name == "sequence") builder_.addAnchor(attributeOf(node, "ref-name").value());
    const bool isContents = name == "table-of-content" || name == "alphabetical-index";
    const bool isLink = beginLink(node, name);
    if (isContents) ++openContents_;
    if (name == "table-row") builder_.beginRow();
    readChildren(node, font);
    if (name == "table-row") builder_.endRow();
    if (name == "table-cell") builder_.endCell();
    if (isContents) --openContents_;
    if (isLink) builder_.endLink();
  }

  bool beginLink(pugi::xml_node node, std::string_view name) {
    const std::string_view address = attributeOf(node, "href").value();
    if (name == "a" && address.starts_with('#')) {
      // As in `#12|outline`, which leads to the heading with that text.
      const std::string anchor = percentDecoded(address.substr(1));
      builder_.beginLink(anchor.substr(0, anchor.rfind('|')));
      return true;
    }
    if (name != "bookmark-ref" && name != "reference-ref" && name != "sequence-ref") return false;
    const std::string_view format = attributeOf(node, "reference-format").value();
    builder_.beginLink(attributeOf(node, "ref-name").value(), format == "page");
    return true;
  }

  void readParagraph(pugi::xml_node paragraph) {
    const Style& style = styles_.ofParagraph(attributeOf(paragraph, "style-name").value());
    const bool isHeading = localNameOf(paragraph) == "h";
    const int level =
        isHeading ? std::clamp(attributeOf(paragraph, "outline-level").as_int(1), 1, kListDepths)
                  : 0;
    std::string label = std::exchange(label_, "");
    if (isHeading && list_.depth < 0 && !attributeOf(paragraph, "is-list-header").as_bool())
      label = nextLabel(styles_.ofHeadings(), headings_, level - 1, paragraph);

    Paragraph::Kind kind =
        std::exchange(hasBullet_, false) ? Paragraph::Kind::Bullet : Paragraph::Kind::Prose;
    kind = style.kind.value_or(isHeading ? Paragraph::Kind::Heading : kind);
    if (openContents_ > 0) kind = Paragraph::Kind::Contents;
    builder_.beginParagraph(kind, kind == Paragraph::Kind::Heading ? level : 0,
                            Paragraph::Gap::ParagraphMark);
    Font font = style.font.over(styles_.defaultFont());
    if (!label.empty()) Font{.isBold = font.isBold}.write(label + " ", builder_);
    if (kind != Paragraph::Kind::Prose && kind != Paragraph::Kind::Bullet)
      font = {.isHidden = font.isHidden, .language = font.language};

    const std::size_t start = builder_.line().text.size();
    const std::size_t anchor = builder_.position();
    isInParagraph_ = true;
    readChildren(paragraph, font);
    isInParagraph_ = false;
    if (isHeading) {
      const std::string text =
          builder_.line().text.substr(std::min(start, builder_.line().text.size()));
      builder_.addAnchor(label + text);
      if (!label.empty()) builder_.addAnchor(text);
    }
    builder_.endParagraph();
    readAsides(anchor, font);
  }

  void readAsides(std::size_t anchor, const Font& font) {
    const List outer = std::exchange(list_, {});
    for (const pugi::xml_node aside : std::exchange(asides_, {})) {
      const std::size_t box = builder_.position();
      readChildren(aside, font);
      if (localNameOf(aside) != "note-body") builder_.endTextBox(anchor, box);
    }
    list_ = outer;
  }

  void addAside(pugi::xml_node node) {
    if (isInParagraph_) return asides_.push_back(node);
    readChildren(node, styles_.defaultFont());
  }

  /// Its images are alternatives, of which the first is the best.
  void readFrame(pugi::xml_node frame) {
    if (const pugi::xml_node box = childOf(frame, "text-box")) return addAside(box);
    const std::filesystem::path path =
        percentDecoded(attributeOf(childOf(frame, "image"), "href").value());
    std::string_view description = childOf(frame, "desc").child_value();
    if (description.empty()) description = childOf(frame, "title").child_value();
    // A file beside the document is named as if the archive were a folder.
    const std::string name = path.string().starts_with("../") ? path.string().substr(3)
                                                              : path.lexically_normal().string();
    if (!name.empty()) package_.addPicture(name, description, builder_);
  }

  Counters& countersOf(pugi::xml_node list, const std::string& style) {
    Counters*& latest = latestOfStyle_[style];
    Counters* continued = listsById_[attributeOf(list, "continue-list").value()];
    if (continued == nullptr && attributeOf(list, "continue-numbering").as_bool())
      continued = latest;
    latest = continued != nullptr ? continued : &counters_.emplace_back();
    if (const pugi::xml_attribute id = attributeOf(list, "id"); *id.value() != 0)
      listsById_[id.value()] = latest;
    return *latest;
  }

  void readList(pugi::xml_node list, const Font& font) {
    const List outer = list_;
    const std::string style = attributeOf(list, "style-name").value();
    if (outer.depth < 0) list_.counters = &countersOf(list, style);
    if (outer.depth < 0 || !style.empty()) list_.levels = &styles_.ofList(style);
    list_.depth = std::min(outer.depth + 1, kListDepths - 1);
    for (const pugi::xml_node item : list) {
      const pugi::xml_node first = item.find_child([](pugi::xml_node child) {
        return child.type() == pugi::node_element && localNameOf(child) != "soft-page-break";
      });
      // An item that only holds a deeper list has no number.
      if (localNameOf(item) == "list-item" && localNameOf(first) != "list") {
        label_ = nextLabel(*list_.levels, *list_.counters, list_.depth, item);
        hasBullet_ = list_.levels->at(list_.depth).isBullet;
      }
      readChildren(item, font);
    }
    list_ = outer;
  }

  Package& package_;
  Styles styles_;
  DocumentBuilder builder_;

  List list_;
  /// These two are for the next paragraph.
  std::string label_;
  bool hasBullet_ = false;
  Counters headings_;
  std::deque<Counters> counters_;
  std::unordered_map<std::string, Counters*> listsById_;
  std::unordered_map<std::string, Counters*> latestOfStyle_;

  /// The text boxes and notes that follow the current paragraph.
  std::vector<pugi::xml_node> asides_;
  bool isInParagraph_ = false;
  int openContents_ = 0;
  int depth_ = 0;
};

}  // namespace
}  // namespace odt

Document parseOdt(std::string_view bytes) {
  Package package(bytes, "an OpenDocument text");
  return odt::Reader(package).read();
}

}  // namespace ff::manuscript
