#include "compiler/tools/studio/jobs/Insertion.h"

#include <algorithm>
#include <ranges>

#include "compiler/frontend/syntax/Tokens.h"

namespace ff::studio {
namespace {

using Entry = EditableSource::Entry;
using Entries = EditableSource::Entries;

/// The first line under the heading sets the section's margin.
bool isAtMargin(const Entry& line, Entries section) {
  return line.kind == LineKind::Heading || line.indent.width <= section[1].indent.width;
}

std::string marginOf(Entries section) { return section.size() > 1 ? section[1].indent.marks : ""; }

bool isWayOut(const Entry& line) {
  return line.kind == LineKind::Jump || startsWithKeyword(line, {"win", "lose", "end"});
}

bool endsInJump(const Entry& choice) {
  return std::ranges::any_of(tokensOf(choice).tokens, [](const Token& token) {
    return token.role == TokenRole::Marker && token.is("->");
  });
}

/// In an `~ end` with no text or comment that replacing it would lose.
bool endsBare(Entries section) {
  const Entry& last = section.back();
  return startsWithKeyword(last, {"end"}) && tokensOf(last).tokens.size() == 2 &&
         isAtMargin(last, section);
}

/// The index of the next line at the margin, or else the section's size.
std::size_t endOfBody(Entries section, std::size_t index) {
  ++index;
  while (index < section.size() && !isAtMargin(section[index], section)) ++index;
  return index;
}

/// Whether the choice at `index` ends in a jump or an ending.
bool isChoiceThatLeaves(Entries section, std::size_t index) {
  const std::size_t end = endOfBody(section, index);
  if (end == index + 1) return endsInJump(section[index]);
  return isWayOut(section[end - 1]) &&
         section[end - 1].indent.width == section[index + 1].indent.width;
}

/// Where a step goes at the latest: before the section's first jump, ending or menu that leads
/// out, or else before its closing menu.
std::size_t lastPlaceForStep(Entries section) {
  std::size_t menu = 0;
  bool menuLeaves = false;
  for (std::size_t index = 1; index < section.size(); index = endOfBody(section, index)) {
    if (section[index].kind == LineKind::Choice) {
      menuLeaves = (menu == 0 || menuLeaves) && isChoiceThatLeaves(section, index);
      if (menu == 0) menu = index;
      continue;
    }
    if (menu != 0 && menuLeaves) return menu;
    if (isWayOut(section[index])) return index;
    menu = 0;
  }
  return menu != 0 ? menu : section.size();
}

std::string indented(std::string_view source, const std::string& margin) {
  std::string text;
  for (Excerpt rest{source}; !rest.text.empty();)
    text.append(margin).append(takeRawLine(rest).text).append("\n");
  return text;
}

}  // namespace

LineEdit placeChoice(const EditableSource& file, Entries section, std::string source) {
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
  if (isWayOut(last) && isAtMargin(last, section)) {
    throw std::invalid_argument(
        "This section ends in a jump or an ending, which a choice would cut off; remove it first.");
  }
  return {file.path(), last.end, last.end, "\n" + source};
}

LineEdit placeStep(const EditableSource& file, Entries section, std::size_t cursor,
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
    index = lastPlaceForStep(section) - 1;
    margin = marginOf(section);
  }
  const bool replacesEnd =
      leaves && endsBare(section) && index + 2 == section.size() && margin == marginOf(section);
  if (replacesEnd)
    return {file.path(), section.back().number, section.back().end, indented(source, margin)};
  const bool isFollowed =
      index + 1 < section.size() && section[index + 1].indent.marks.starts_with(margin);
  if (leaves && isFollowed) {
    throw std::invalid_argument(fmt::format(
        "A jump here would cut off the rest of this section, from line {}; leave “go to” empty, or "
        "remove those lines first.",
        section[index + 1].number + 1));
  }
  return {file.path(), section[index].end, section[index].end, indented(source, margin)};
}

LineEdit placePicture(const EditableSource& file, Entries section, std::size_t cursor,
                      const std::string& source) {
  if (section.size() > 1 && cursor >= section[1].number)
    return placeStep(file, section, cursor, source, false);
  return {file.path(), section[0].end, section[0].end, indented(source, marginOf(section))};
}

}  // namespace ff::studio
