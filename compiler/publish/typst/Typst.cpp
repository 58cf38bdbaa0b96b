#include "compiler/publish/typst/Typst.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "embedded/ff_paper_files.h"

namespace ff::typst {
namespace {

using namespace paper;

std::string stringOf(const std::string& text) {
  return '"' + absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"\n", "\\n"}}) + '"';
}

/// A full stop makes an ellipsis with others, and a list after a number.
bool needsEscape(std::string_view text, std::size_t at) {
  if (text[at] != '.')
    return std::string_view("\\#$@<>*_`[]~-+=/").find(text[at]) != std::string_view::npos;
  return at > 0 && (text[at - 1] == '.' || absl::ascii_isdigit(text[at - 1]));
}

/// Quotation marks are left for Typst to curl. Spaces that indent a line, or follow others, are
/// kept.
std::string markupOf(std::string_view text, bool startsLine = false) {
  std::string markup;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool isSpacing = at > 0 ? text[at - 1] == ' ' || text[at - 1] == '\n' : startsLine;
    if (text[at] == '\n') {
      markup += "\\\n";
    } else if (text[at] == ' ' && isSpacing) {
      markup += "#h(0.45em);";
    } else {
      if (needsEscape(text, at)) markup += '\\';
      markup += text[at];
    }
  }
  return markup;
}

/// Each call ends in a semicolon, so that the words after it cannot continue it.
std::string markupOf(const Text& text) {
  std::string markup;
  for (const Run& run : text) {
    if (run.kind == Run::Kind::Link) {
      if (markup.ends_with(' ')) markup.back() = '~';
      markup += fmt::format("#turn({});", run.text);
    } else if (run.kind == Run::Kind::Box) {
      markup += "#tick-box;";
    } else {
      std::string words = markupOf(run.text, markup.empty() || markup.ends_with('\n'));
      if (run.isItalic()) words = fmt::format("#emph[{}];", words);
      markup += run.isBold() ? fmt::format("#strong[{}];", words) : words;
    }
  }
  return markup;
}

class SourceWriter {
 public:
  SourceWriter(const Pages& pages, std::string pictureFolder)
      : pages_(pages), pictureFolder_(std::move(pictureFolder)) {}

  std::string write(const PageSize& size, const std::string& styleFile) && {
    line("// {}, which replaces this file. The style is in the one that it imports.", kSignature);
    line("#import {}: *", stringOf(styleFile));
    line("#set document(keywords: \"{}\")", kSignature);
    writeSettings(size);
    write(pages_.rules);
    write(pages_.opening);
    write(pages_.sheet);
    line("#story()");
    for (const NumberedSection& section : pages_.sections) {
      line("#section({}{}{})", section.number,
           section.title.empty() ? "" : fmt::format(", title: [{}]", markupOf(section.title)),
           section.hasBox ? ", has-box: true" : "");
      write(section.paragraphs);
    }
    return std::move(source_);
  }

 private:
  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(std::back_inserter(source_), format, std::forward<Args>(args)...);
    source_ += "\n\n";
  }

  void writeSettings(const PageSize& size) {
    const std::vector<std::string> tags = absl::StrSplit(pages_.language, '-');
    const bool hasRegion = tags.size() > 1 && tags.back().size() == 2;
    line(
        "#show: book.with(\n  title: {}, author: {},\n  description: {},\n"
        "  lang: {}, region: {}, dir: {},\n  width: {:.1f}mm, height: {:.1f}mm, size: {}pt,\n"
        "  margin: (inside: {:.1f}mm, outside: {:.1f}mm, top: {:.1f}mm, bottom: {:.1f}mm),\n)",
        stringOf(pages_.title), stringOf(pages_.author), stringOf(pages_.description),
        stringOf(tags.front()), hasRegion ? stringOf(tags.back()) : "none",
        pages_.isRightToLeft ? "rtl" : "ltr", size.width, size.height, size.fontSize(),
        size.innerMargin(), size.outerMargin(), size.topMargin(), size.bottomMargin());
  }

  void write(const Chapter& chapter) {
    if (chapter.paragraphs.empty()) return;
    line("#chapter[{}]", markupOf(chapter.title));
    write(chapter.paragraphs);
  }

  void write(const Sheet& sheet) {
    constexpr std::array kKinds = {"numbers", "lists", "ticks"};
    if (sheet.panels.empty()) return;
    std::string panels;
    for (const SheetPanel& panel : sheet.panels) {
      panels += fmt::format("  (kind: \"{}\", heading: [{}], columns: {}, boxes: (\n",
                            kKinds.at(static_cast<std::size_t>(panel.kind)),
                            markupOf(panel.heading), panel.columns());
      for (const SheetBox& box : panel.boxes) {
        panels += fmt::format("    (label: [{}], captions: (", markupOf(box.label));
        for (const std::string& each : box.captions) panels += fmt::format("[{}],", markupOf(each));
        panels += ")),\n";
      }
      panels += "  )),\n";
    }
    line("#sheet(\n  [{}],\n{})", markupOf(sheet.title), panels);
  }

  void write(const std::vector<Paragraph>& paragraphs) {
    for (std::size_t at = 0; at < paragraphs.size(); ++at)
      write(paragraphs[at], keepsWithNext(paragraphs, at) ? "(sticky: true)" : "");
  }

  void write(const Paragraph& paragraph, std::string_view options) {
    const std::string body = markupOf(paragraph.text);
    switch (paragraph.style) {
      case Style::Prose: return line("{}", body);
      case Style::Verse: return line("#verse[{}]", body);
      case Style::SceneBreak: return line("#scene-break()");
      case Style::Heading: return line("#rule[{}]", body);
      case Style::Instruction: return line("#instruction{}[{}]", options, body);
      case Style::Choice: return line("#choice{}[{}]", options, body);
      case Style::Case: return line("#case{}[{}]", options, body);
      case Style::Arrival: return line("#arrival[{}]", body);
      case Style::Ending: return line("#ending[{}]", body);
      case Style::Scores: return writeScores(paragraph.text);
      case Style::Picture:
        return line(
            "#picture({}, {})",
            stringOf(pictureFolder_ + '/' + pages_.pictures.at(paragraph.picture).plainName),
            stringOf(plainTextOf(paragraph.text)));
    }
  }

  void writeScores(const Text& text) {
    std::string columns;
    for (const Text& column : columnsOf(text)) columns += fmt::format("[{}]", markupOf(column));
    line("#scores{}", columns);
  }

  const Pages& pages_;
  std::string pictureFolder_;
  std::string source_;
};

}  // namespace

std::string_view defaultStyle() { return embedded::typstStyle(); }

Project projectOf(const Pages& pages, const PageSize& size, const std::string& styleFile,
                  const std::string& pictureFolder) {
  Project project{SourceWriter(pages, pictureFolder).write(size, styleFile)};
  for (const auto& [name, picture] : pages.pictures)
    project.files[pictureFolder + '/' + picture.plainName] = picture.bytes;
  return project;
}

}  // namespace ff::typst
