#include "compiler/tools/report/Snippet.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr int kMaxColumns = 100;
/// In a line that does not fit.
constexpr int kColumnsBeforeMark = 40;
/// More than fills the columns, unless the text is mostly invisible.
constexpr std::size_t kMaxCharacters = 400;
constexpr std::string_view kTab = "    ";
constexpr std::string_view kEllipsis = "…";

std::string shown(std::string_view text) {
  std::string result;
  for (std::size_t tab = text.find('\t'); tab != std::string_view::npos; tab = text.find('\t')) {
    result.append(text.substr(0, tab)).append(kTab);
    text.remove_prefix(tab + 1);
  }
  return unicode::printable(result.append(text));
}

/// The start of `text`, with an ellipsis if there is more.
std::string startOf(std::string_view text, int columns) {
  std::size_t size = 0;
  for (std::size_t count = 0; count < kMaxCharacters && size < text.size(); ++count) {
    size += unicode::first(text.substr(size)).size;
  }
  const std::string near = shown(text.substr(0, size));
  std::size_t kept = 0;
  while (kept < near.size()) {
    const unicode::Grapheme grapheme = unicode::firstGrapheme(std::string_view(near).substr(kept));
    columns -= grapheme.width;
    if (columns < 0) break;
    kept += grapheme.size;
  }
  const bool isWhole = size == text.size() && kept == near.size();
  return near.substr(0, kept).append(isWhole ? "" : kEllipsis);
}

/// The end of `text`, with an ellipsis if there is more.
std::string endOf(std::string_view text, int columns) {
  std::size_t start = text.size();
  for (std::size_t count = 0; count < kMaxCharacters && start > 0; ++count) {
    start -= unicode::last(text.substr(0, start)).size;
  }
  const std::string near = shown(text.substr(start));
  std::string_view kept = near;
  for (int excess = unicode::width(near) - columns; excess > 0;) {
    const unicode::Grapheme grapheme = unicode::firstGrapheme(kept);
    excess -= grapheme.width;
    kept.remove_prefix(grapheme.size);
  }
  const bool isWhole = start == 0 && kept.size() == near.size();
  return std::string(isWhole ? "" : kEllipsis).append(kept);
}

}  // namespace

Snippet snippetOf(Excerpt line, SourceRange marked) {
  const std::size_t begin = std::min<std::size_t>(marked.begin - line.offset, line.text.size());
  const std::size_t end =
      std::clamp<std::size_t>(marked.end - line.offset, begin, line.text.size());
  const int restWidth = unicode::width(startOf(line.text.substr(begin), kMaxColumns));
  const int columnsBefore = std::max(kColumnsBeforeMark, kMaxColumns - restWidth);

  Snippet snippet;
  snippet.before = endOf(line.text.substr(0, begin), columnsBefore);
  int columnsLeft = kMaxColumns - std::min(unicode::width(snippet.before), columnsBefore);
  snippet.marked = startOf(line.text.substr(begin, end - begin), columnsLeft);
  columnsLeft -= unicode::width(snippet.marked);
  if (columnsLeft >= 0) snippet.after = startOf(line.text.substr(end), columnsLeft);
  return snippet;
}

}  // namespace ff
