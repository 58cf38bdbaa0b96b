#include "compiler/tools/studio/LineEnds.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "compiler/frontend/source/Sources.h"

namespace ff::studio {
namespace {

struct EndedLine {
  std::string_view words;
  /// Empty for a last line that has none.
  std::string_view end;
};

std::vector<EndedLine> endedLinesOf(std::string_view text) {
  std::vector<EndedLine> lines;
  while (!text.empty()) {
    const std::string_view words = text.substr(0, lengthOfLine(text));
    text.remove_prefix(words.size());
    lines.push_back({words, text.substr(0, lengthOfLineEnd(text))});
    text.remove_prefix(lines.back().end.size());
  }
  return lines;
}

std::string_view withoutBom(std::string_view bytes) {
  return bytes.substr(bytes.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

std::string_view commonestEnd(const std::vector<EndedLine>& lines) {
  std::map<std::string_view, std::size_t> counts = {{"\n", 0}};
  for (const EndedLine& line : lines) {
    if (!line.end.empty()) ++counts[line.end];
  }
  return std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })
      ->first;
}

/// Gives each of `lines` the end that it had in `earlier`, or none.
void inheritEnds(std::vector<EndedLine>& lines, const std::vector<EndedLine>& earlier) {
  std::unordered_map<std::string_view, std::string_view> endsByWords;
  for (const EndedLine& line : earlier) endsByWords.emplace(line.words, line.end);
  for (EndedLine& line : lines) line.end = endsByWords[line.words];

  // Lines that repeat, such as blank ones, are told apart by their place before or after the edit.
  const auto copyWhileAlike = [](auto line, const auto& last, auto old, const auto& lastOld) {
    for (; line != last && old != lastOld && line->words == old->words; ++line, ++old)
      line->end = old->end;
  };
  copyWhileAlike(lines.rbegin(), lines.rend(), earlier.rbegin(), earlier.rend());
  copyWhileAlike(lines.begin(), lines.end(), earlier.begin(), earlier.end());
}

}  // namespace

std::string plainTextOf(std::string_view bytes) {
  std::string text;
  for (const auto& [words, end] : endedLinesOf(withoutBom(bytes)))
    text.append(words).append(end.empty() ? "" : "\n");
  return text;
}

std::string inStyleOf(std::string_view earlier, std::string_view text) {
  std::string bytes(earlier.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  if (earlier.find('\r') == std::string_view::npos) return bytes.append(text);

  const std::vector<EndedLine> earlierLines = endedLinesOf(withoutBom(earlier));
  const std::string_view usualEnd = commonestEnd(earlierLines);
  std::vector<EndedLine> lines = endedLinesOf(text);
  inheritEnds(lines, earlierLines);
  for (const EndedLine& line : lines) {
    bytes += line.words;
    if (&line == &lines.back() && !text.ends_with('\n')) break;
    const std::string_view end = line.end.empty() ? usualEnd : line.end;
    // A CR and then an LF would be read as one line end.
    bytes += bytes.ends_with('\r') && end == "\n" ? "\r" : end;
  }
  return bytes;
}

}  // namespace ff::studio
