#include "compiler/publish/paper/Pages.h"

#include <absl/strings/str_split.h>

namespace ff::paper {

std::size_t SheetPanel::columns() const {
  const std::size_t count = boxes.size();
  if (kind == Kind::Lists) return count == 4 ? 2 : std::min<std::size_t>(3, count);
  return kind == Kind::Ticks || count % 4 == 0 || count > 9 ? 4 : std::min<std::size_t>(3, count);
}

bool keepsWithNext(const std::vector<Paragraph>& paragraphs, std::size_t at) {
  constexpr std::size_t kMostKeptTogether = 8;
  const Style style = paragraphs[at].style;
  if (style == Style::Instruction && at + 1 < paragraphs.size())
    return paragraphs[at + 1].style == Style::Case || paragraphs[at + 1].style == Style::Ending;
  if (style != Style::Choice && style != Style::Case) return false;
  // It says where to go from here.
  if (at + 2 == paragraphs.size() && paragraphs.back().style == Style::Instruction) return true;
  const auto isInList = [&](std::size_t each) {
    return each < paragraphs.size() && paragraphs[each].style == style;
  };
  std::size_t before = 0;
  std::size_t after = 0;
  while (before < kMostKeptTogether && isInList(at - before - 1)) ++before;
  while (after < kMostKeptTogether && isInList(at + after + 1)) ++after;
  // One or two entries of a long list, at the foot of a page, would look like all of it.
  return after > 0 && (before + after < kMostKeptTogether || before < 2 || after < 2);
}

std::string plainTextOf(const Text& text) {
  std::string plain;
  for (const Run& run : text) plain += run.text;
  return plain;
}

std::vector<Text> columnsOf(const Text& text) {
  std::vector<Text> columns(1);
  for (const Run& run : text) {
    const std::vector<std::string> pieces = absl::StrSplit(run.text, '\t');
    for (const std::string& piece : pieces) {
      if (&piece != &pieces.front()) columns.emplace_back();
      if (!piece.empty()) columns.back().push_back({piece, run.emphasis, run.kind, run.section});
    }
  }
  return columns;
}

}  // namespace ff::paper
