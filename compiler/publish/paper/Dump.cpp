#include "compiler/publish/paper/Dump.h"

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

namespace ff::paper {
namespace {

std::string_view markOf(Style style) {
  switch (style) {
    case Style::Verse:
    case Style::Scores: return "| ";
    case Style::Picture: return "[Picture] ";
    case Style::Heading: return "-- ";
    case Style::Choice: return "▸ ";
    case Style::Case: return "– ";
    case Style::Ending: return "■ ";
    case Style::Prose:
    case Style::SceneBreak:
    case Style::Instruction:
    case Style::Arrival: break;
  }
  return "";
}

std::string linesOf(const std::vector<Paragraph>& paragraphs) {
  std::string lines;
  for (const Paragraph& paragraph : paragraphs) {
    const std::string lineBreak = paragraph.style == Style::Verse ? "\n| " : "\n";
    lines += fmt::format(
        "{}{}\n", markOf(paragraph.style),
        absl::StrReplaceAll(plainTextOf(paragraph.text), {{"\n", lineBreak}, {"\t", "   "}}));
  }
  return lines;
}

std::string linesOf(const Chapter& chapter) {
  return chapter.paragraphs.empty()
             ? ""
             : fmt::format("\n== {}\n{}", chapter.title, linesOf(chapter.paragraphs));
}

std::string linesOf(const Sheet& sheet) {
  std::string lines = sheet.panels.empty() ? "" : fmt::format("\n== {}\n", sheet.title);
  for (const SheetPanel& panel : sheet.panels) {
    std::vector<std::string> boxes;
    for (const SheetBox& box : panel.boxes) {
      std::vector<std::string> words = box.captions;
      if (!box.label.empty()) words.insert(words.begin(), box.label);
      boxes.push_back(panel.kind == SheetPanel::Kind::Ticks
                          ? "☐ " + box.label
                          : fmt::format("[{}]", fmt::join(words, " ")));
    }
    lines += fmt::format("{}{}{}\n", panel.heading, panel.heading.empty() ? "" : ": ",
                         fmt::join(boxes, " "));
  }
  return lines;
}

}  // namespace

std::string dumpPages(const Pages& pages) {
  std::string dump = pages.title + '\n';
  for (const std::string& line : {pages.description, pages.author})
    dump += line.empty() ? "" : line + '\n';
  dump += linesOf(pages.rules) + linesOf(pages.opening) + linesOf(pages.sheet);
  for (const NumberedSection& section : pages.sections) {
    dump +=
        fmt::format("\n== {}{}{}{}\n{}", section.number, section.hasBox ? " ☐" : "",
                    section.title.empty() ? "" : ": ", section.title, linesOf(section.paragraphs));
  }
  return dump;
}

}  // namespace ff::paper
