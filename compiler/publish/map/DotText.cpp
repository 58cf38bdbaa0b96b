#include "compiler/publish/map/DotText.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff::map {
namespace {

/// Graphviz refuses a string of 16 KiB, and an escape can make five bytes of one.
constexpr std::size_t kMaxBytesShown = 1'500;

using Replacement = std::pair<std::string_view, std::string_view>;

std::string replaced(std::string_view text, std::initializer_list<Replacement> replacements) {
  std::string result;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, unicode::first(text).size);
    const auto* found = std::ranges::find(replacements, character, &Replacement::first);
    result += found != replacements.end() ? found->second : character;
    text.remove_prefix(character.size());
  }
  return result;
}

/// Short enough for Graphviz, and without the characters that XML cannot hold.
std::string showable(std::string_view text) {
  std::size_t size = 0;
  while (size < std::min(text.size(), kMaxBytesShown))
    size += unicode::first(text.substr(size)).size;
  return replaced(unicode::printable(text.substr(0, size)),
                  {{"\uFFFE", "\uFFFD"}, {"\uFFFF", "\uFFFD"}}) +
         (size < text.size() ? "…" : "");
}

/// Of the start of `text` that fits: up to a space if there is one, and at least one character.
std::size_t sizeOfFirstLine(std::string_view text, int columns) {
  std::size_t size = 0;
  while (size < text.size()) {
    const unicode::Grapheme next = unicode::firstGrapheme(text.substr(size));
    columns -= next.width;
    if (columns < 0 && size > 0) return std::min(size, text.rfind(' ', size));
    size += next.size;
  }
  return size;
}

}  // namespace

std::string listOf(const Attributes& attributes) {
  std::string list;
  for (const auto& [name, value] : attributes)
    list.append(list.empty() ? " [" : ", ").append(name).append("=").append(value);
  return list.empty() ? list : list + "]";
}

std::vector<std::string> linesOf(std::string_view text, int columns, int lines) {
  const std::string shown = showable(text);
  std::vector<std::string> found;
  for (std::string_view rest = unicode::trim(shown); !rest.empty();) {
    if (std::ssize(found) == lines) {
      found.back() += "…";
      break;
    }
    found.emplace_back(rest.substr(0, sizeOfFirstLine(rest, columns)));
    rest = unicode::trimStart(rest.substr(found.back().size()));
  }
  return found;
}

std::string htmlOf(std::string_view text, int columns, int lines) {
  std::string html;
  for (const std::string& line : linesOf(text, columns, lines)) {
    if (!html.empty()) html += "<br/>";
    html += replaced(
        line, {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"]", "&#93;"}, {"\\", "\\\\"}});
  }
  return html;
}

std::string xmlOf(std::string_view text) {
  return replaced(showable(text), {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}});
}

std::string tooltipOf(std::string_view text) {
  // Graphviz reads a tooltip's backslashes twice.
  return '"' + replaced(showable(text), {{"&", "&amp;"}, {"\"", "\\\""}, {"\\", R"(\\\\)"}}) + '"';
}

}  // namespace ff::map
