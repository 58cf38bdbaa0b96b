#include "compiler/source/Sources.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff {

std::size_t lengthOfLine(std::string_view text) {
  // Two memchr calls on a window beat one loop over both bytes, and stay linear in a file that
  // has only one of them.
  constexpr std::size_t kWindow = 512;
  for (std::size_t start = 0; start < text.size(); start += kWindow) {
    const std::string_view window = text.substr(start, kWindow);
    const std::size_t feed = window.find('\n');
    const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
    if (end != std::string_view::npos) return start + end;
  }
  return text.size();
}

std::size_t lengthOfLineEnd(std::string_view text) {
  return text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1);
}

const SourceFile& Sources::add(std::filesystem::path path, std::string text, std::string library) {
  constexpr std::string_view kByteOrderMark = "\uFEFF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());

  std::vector<std::uint32_t> lineStarts = {0};
  for (std::string_view rest = text; lengthOfLine(rest) < rest.size();) {
    rest.remove_prefix(lengthOfLine(rest));
    rest.remove_prefix(lengthOfLineEnd(rest));
    lineStarts.push_back(text.size() - rest.size());
  }

  // The gap of one lets the end of a file have an offset of its own.
  const std::uint32_t offset = files_.empty() ? 0 : files_.back().whole().range().end + 1;
  const auto index = static_cast<std::uint32_t>(files_.size());
  files_.push_back(
      {std::move(path), std::move(library), std::move(text), offset, index, std::move(lineStarts)});
  return files_.back();
}

const SourceFile& Sources::fileAt(std::uint32_t offset) const {
  return *std::prev(std::ranges::upper_bound(files_, offset, {}, &SourceFile::offset));
}

std::uint32_t Sources::lineAt(std::uint32_t offset) const {
  const SourceFile& file = fileAt(offset);
  return std::ranges::upper_bound(file.lineStarts, offset - file.offset) - file.lineStarts.begin();
}

Position Sources::positionAt(std::uint32_t offset) const {
  const SourceFile& file = fileAt(offset);
  const std::uint32_t line = lineAt(offset);
  if (lastPosition_.file != &file || lastPosition_.line != line) {
    lastPosition_ = {&file, line, 1};
    lastOffset_ = file.offset + file.lineStarts[line - 1];
  }
  const auto [from, to] = std::minmax(offset, lastOffset_);
  const auto between = static_cast<std::uint32_t>(
      unicode::countCharacters(file.whole().text.substr(from - file.offset, to - from)));
  lastPosition_.column += offset < lastOffset_ ? -between : between;
  lastOffset_ = offset;
  return lastPosition_;
}

Excerpt Sources::lineAround(std::uint32_t offset) const {
  const SourceFile& file = fileAt(offset);
  const std::uint32_t line = lineAt(offset);
  const std::size_t start = file.lineStarts[line - 1];
  std::size_t end = line < file.lineStarts.size() ? file.lineStarts[line] : file.text.size();
  while (end > start && (file.text[end - 1] == '\n' || file.text[end - 1] == '\r')) --end;
  return file.whole().slice(start, end - start);
}

}  // namespace ff
