#include "compiler/publish/docx/Body.h"

#include <fmt/format.h>

#include "compiler/publish/docx/PictureShape.h"
#include "compiler/publish/paper/Xml.h"

namespace ff::docx {
namespace {

using namespace paper;

constexpr std::string_view kDrawing =
    R"(<w:r><w:drawing><wp:inline><wp:extent cx="{width}" cy="{height}"/>)"
    R"(<wp:docPr id="{id}" name="{name}" descr="{description}"/><a:graphic>)"
    R"(<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic>)"
    R"(<pic:nvPicPr><pic:cNvPr id="{id}" name="{name}"/><pic:cNvPicPr/></pic:nvPicPr>)"
    R"(<pic:blipFill><a:blip r:embed="{name}">{extension}</a:blip>)"
    R"(<a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/>)"
    R"(<a:ext cx="{width}" cy="{height}"/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom>)"
    R"(</pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>)";

constexpr std::string_view kSvgExtension =
    R"(<a:extLst><a:ext uri="{{96DAC541-7B7A-43D3-8B79-37D633B846F1}}"><asvg:svgBlip )"
    R"(xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" r:embed="{}"/>)"
    R"(</a:ext></a:extLst>)";

constexpr std::string_view kNewPage = "<w:pageBreakBefore/>";

/// The reader of manuscripts goes by these, since an ending's words may be any.
std::string_view styleIdOf(Outcome outcome) {
  if (outcome == Outcome::End) return "Ending";
  return outcome == Outcome::Win ? "Victory" : "Defeat";
}

std::string_view styleIdOf(const Paragraph& paragraph) {
  switch (paragraph.style) {
    case Style::Verse: return "Verse";
    case Style::SceneBreak: return "SceneBreak";
    case Style::Picture: return "Picture";
    case Style::Heading: return "Heading2";
    case Style::Instruction: return "Instruction";
    case Style::Choice: return "Choice";
    case Style::Case: return "Case";
    case Style::Scores: return "Scores";
    case Style::Arrival: return "Arrival";
    case Style::Ending: return styleIdOf(paragraph.outcome);
    case Style::Prose: break;
  }
  return "FirstParagraph";
}

class BodyWriter {
 public:
  BodyWriter(const Pages& pages, const PageSize& size) : pages_(pages), size_(size) {}

  std::string write() && {
    add("Title", runOf({pages_.title}));
    if (!pages_.description.empty()) add("Subtitle", runOf({pages_.description}));
    if (!pages_.author.empty()) add("Author", runOf({pages_.author}));
    add(pages_.rules, kNewPage);
    add(pages_.opening, "");
    if (!pages_.sheet.panels.empty()) add("Heading1", runOf({pages_.sheet.title}), kNewPage);
    for (const SheetPanel& panel : pages_.sheet.panels) add(panel);
    for (const NumberedSection& section : pages_.sections) add(section);
    return std::move(xml_);
  }

 private:
  std::string runOf(const Run& run) const {
    const bool isLink = run.kind == Run::Kind::Link;
    const std::string words = absl::StrReplaceAll(
        asXml(run.text), {{"\n", "</w:t><w:br/><w:t xml:space=\"preserve\">"}, {"\t", "\u2003"}});
    std::string looks = isLink ? "<w:rStyle w:val=\"SectionLink\"/>" : "";
    if (run.isBold() && !isLink) looks += "<w:b/><w:bCs/>";
    if (run.isItalic()) looks += "<w:i/><w:iCs/>";
    if (pages_.isRightToLeft) looks += "<w:rtl/>";
    const std::string xml = fmt::format("<w:r>{}<w:t xml:space=\"preserve\">{}</w:t></w:r>",
                                        looks.empty() ? "" : "<w:rPr>" + looks + "</w:rPr>", words);
    return isLink ? fmt::format("<w:hyperlink w:anchor=\"s{}\">{}</w:hyperlink>", words, xml) : xml;
  }

  void add(std::string_view style, const std::string& runs, std::string_view properties = "") {
    xml_ += fmt::format("<w:p><w:pPr><w:pStyle w:val=\"{}\"/>{}</w:pPr>{}</w:p>\n", style,
                        properties, runs);
  }

  void add(const Chapter& chapter, std::string_view properties) {
    if (chapter.paragraphs.empty()) return;
    add("Heading1", runOf({chapter.title}), properties);
    add(chapter.paragraphs);
  }

  void add(const NumberedSection& section) {
    add("Heading1",
        fmt::format(R"(<w:bookmarkStart w:id="{0}" w:name="s{0}"/>{1}<w:bookmarkEnd w:id="{0}"/>)",
                    section.number, runOf({std::to_string(section.number)})) +
            (section.hasBox ? runOf({" ☐"}) : ""),
        &section == &pages_.sections.front() ? kNewPage : "");
    if (!section.title.empty()) add("SectionTitle", runOf({section.title}));
    add(section.paragraphs);
  }

  void add(const std::vector<Paragraph>& paragraphs) {
    for (std::size_t at = 0; at < paragraphs.size(); ++at) {
      const Style style = paragraphs[at].style;
      const bool isIndented = style == Style::Prose && at > 0 && paragraphs[at - 1].style == style;
      add(isIndented ? "BodyText" : styleIdOf(paragraphs[at]), runsOf(paragraphs[at]),
          keepsWithNext(paragraphs, at) ? "<w:keepNext/>" : "");
    }
  }

  std::string runsOf(const Paragraph& paragraph) {
    if (paragraph.style == Style::SceneBreak) return runOf({"* * *"});
    if (paragraph.style == Style::Picture) return drawingOf(paragraph);
    std::string runs;
    for (const Run& run : paragraph.text) runs += runOf(run);
    return runs;
  }

  /// As wide as the text, unless it would then leave no room for any.
  std::string drawingOf(const Paragraph& paragraph) {
    constexpr double kUnitsInMillimetre = 36'000;
    const PictureFile& picture = pages_.pictures.at(paragraph.picture);
    const double shape = heightOverWidth(picture);
    const double width = std::min(size_.textWidth(), size_.height * 0.45 / shape);
    const bool isSvg = picture.mediaType == "image/svg+xml";
    return fmt::format(
        kDrawing, fmt::arg("width", std::lround(width * kUnitsInMillimetre)),
        fmt::arg("height", std::lround(width * shape * kUnitsInMillimetre)),
        fmt::arg("id", ++drawings_), fmt::arg("name", picture.plainName),
        fmt::arg("description", asXml(plainTextOf(paragraph.text))),
        fmt::arg("extension", isSvg ? fmt::format(kSvgExtension, picture.plainName) : ""));
  }

  void add(const SheetPanel& panel) {
    // Two tables with no paragraph between them would become one.
    add(panel.heading.empty() ? "SheetCaption" : "Heading2", runOf({panel.heading}));
    const bool isTicked = panel.kind == SheetPanel::Kind::Ticks;
    const std::size_t columns = panel.columns();
    xml_ += R"(<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/><w:tblBorders>)";
    for (const char* side : {"top", "left", "bottom", "right", "insideH", "insideV"})
      xml_ += fmt::format(R"(<w:{} w:val="{}" w:sz="4"/>)", side, isTicked ? "nil" : "single");
    xml_ += R"(</w:tblBorders><w:tblLayout w:type="fixed"/></w:tblPr><w:tblGrid>)";
    for (std::size_t column = 0; column < columns; ++column)
      xml_ += fmt::format(R"(<w:gridCol w:w="{}"/>)", twipsOf(size_.textWidth()) / columns);
    xml_ += "</w:tblGrid>";

    const double height = panel.kind == SheetPanel::Kind::Lists ? 30 : 14;
    for (std::size_t first = 0; first < panel.boxes.size(); first += columns) {
      xml_ += fmt::format(R"(<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="{}"/></w:trPr>)",
                          twipsOf(isTicked ? 5 : height));
      for (std::size_t at = first; at < first + columns; ++at)
        addCell(at < panel.boxes.size() ? panel.boxes[at] : SheetBox{}, isTicked);
      xml_ += "</w:tr>";
    }
    xml_ += "</w:tbl>";
  }

  void addCell(const SheetBox& box, bool isTicked) {
    xml_ += "<w:tc>";
    if (isTicked && !box.label.empty()) {
      add("Normal", runOf({"☐ " + box.label}));
    } else if (!box.label.empty() || box.captions.empty()) {
      add("SheetLabel", runOf({box.label}));
    }
    for (const std::string& caption : box.captions) add("SheetCaption", runOf({caption}));
    xml_ += "</w:tc>";
  }

  const Pages& pages_;
  const PageSize& size_;
  std::string xml_;
  int drawings_ = 0;
};

}  // namespace

std::string bodyOf(const Pages& pages, const PageSize& size) {
  return BodyWriter(pages, size).write();
}

}  // namespace ff::docx
