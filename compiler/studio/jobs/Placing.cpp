#include "compiler/studio/jobs/Placing.h"

#include <algorithm>
#include <ranges>

#include "runtime/support/Unicode.h"

namespace ff::studio {
namespace {

using Entry = Manuscript::Entry;
using Entries = Manuscript::Entries;

/// The first line under the heading sets the section's margin.
bool isAtMargin(const Entry& line, Entries section) {
  return line.kind == LineKind::Heading || line.indent.width <= section[1].indent.width;
}

std::string marginOf(Entries section) { return section.size() > 1 ? section[1].indent.marks : ""; }

std::string_view codeOf(const Entry& line) {
  return line.kind == LineKind::Code ? unicode::trimStart(line.content.text.substr(1)) : "";
}

bool isWayOut(const Entry& line) {
  const std::string_view word = codeOf(line).substr(0, codeOf(line).find_first_of(" \t"));
  return line.kind == LineKind::Jump || word == "win" || word == "lose" || word == "end";
}

bool endsBare(Entries section) {
  return codeOf(section.back()) == "end" && isAtMargin(section.back(), section);
}

/// The index of the jump, ending or menu that closes the section, or else its size.
std::size_t wayOutOf(Entries section) {
  if (isWayOut(section.back()) && isAtMargin(section.back(), section)) return section.size() - 1;
  std::size_t start = section.size();
  for (std::size_t index = section.size(); index-- > 1;) {
    if (!isAtMargin(section[index], section)) continue;
    if (section[index].kind != LineKind::Choice) break;
    start = index;
  }
  return start;
}

std::string indented(std::string_view source, const std::string& margin) {
  std::string text;
  for (Excerpt rest{source}; !rest.text.empty();)
    text.append(margin).append(takeRawLine(rest).text).append("\n");
  return text;
}

}  // namespace

LineEdit placeChoice(const Manuscript& file, Entries section, std::string source) {
  source = indented(source, marginOf(section));
  const auto choice = std::ranges::find_if(section | std::views::reverse, [&](const Entry& line) {
    return line.kind == LineKind::Choice && isAtMargin(line, section);
  });
  if (choice != section.rend()) {
    const auto afterBody = std::find_if(
        choice.base(), section.end(), [&](const Entry& line) { return isAtMargin(line, section); });
    return {file.path(), std::prev(afterBody)->end, std::prev(afterBody)->end, source};
  }
  const Entry& last = section.back();
  if (endsBare(section))
    return {file.path(), last.number, last.end, last.followsBlank ? source : "\n" + source};
  if (wayOutOf(section) < section.size()) {
    throw std::invalid_argument(
        "This section ends in a jump or an ending, which a choice would cut off; remove it first.");
  }
  return {file.path(), last.end, last.end, "\n" + source};
}

LineEdit placeStep(const Manuscript& file, Entries section, std::size_t cursor,
                   const std::string& source, bool leaves) {
  std::size_t index =
      std::ranges::upper_bound(section, cursor, {}, &Entry::number) - section.begin() - 1;
  std::string margin = section[index].indent.marks;
  if (section[index].isStory()) {
    const auto goesOn = [&](const Entry& next) {
      return next.isStory() && !next.followsBlank && next.indent.marks == margin;
    };
    while (index + 1 < section.size() && goesOn(section[index + 1])) ++index;
  } else {
    index = wayOutOf(section) - 1;
    margin = marginOf(section);
  }
  const bool replacesEnd =
      leaves && endsBare(section) && index + 2 == section.size() && margin == marginOf(section);
  if (replacesEnd)
    return {file.path(), section.back().number, section.back().end, indented(source, margin)};
  return {file.path(), section[index].end, section[index].end, indented(source, margin)};
}

}  // namespace ff::studio
