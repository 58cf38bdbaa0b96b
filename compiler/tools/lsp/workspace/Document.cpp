#include "compiler/tools/lsp/workspace/Document.h"

#include <fmt/core.h>

#include <algorithm>

#include "compiler/driver/SourceFormat.h"

namespace ff::lsp {

bool Document::isScript() const { return formatOf(source.path) == SourceFormat::FightScript; }

void Document::replace(SourceRange part, std::string_view text) {
  source.text.replace(part.begin, part.end - part.begin, text);
  const std::string_view bytes = source.text;

  // Whether a line starts somewhere depends on the bytes on both sides, because of CRLF.
  const std::uint32_t from = std::max(part.begin, 1U);
  const auto to = static_cast<std::uint32_t>(part.begin + text.size());
  std::vector<std::uint32_t> fresh;
  for (std::uint32_t at = from; at <= to; ++at) {
    const char before = bytes[at - 1];
    if (before == '\n' || (before == '\r' && !bytes.substr(at).starts_with('\n')))
      fresh.push_back(at);
  }

  std::vector<std::uint32_t>& starts = source.lineStarts;
  if (starts.empty()) starts.push_back(0);
  const auto later = starts.erase(std::ranges::lower_bound(starts, from),
                                  std::ranges::upper_bound(starts, part.end));
  for (std::uint32_t& start : std::ranges::subrange(later, starts.end())) start += to - part.end;
  starts.insert(later, fresh.begin(), fresh.end());
}

std::string Document::withOwnLineEnds(std::string_view text) const {
  const std::string_view rest = whole().text.substr(lengthOfLine(source.text));
  const std::string_view lineEnd = rest.empty() ? "\n" : rest.substr(0, lengthOfLineEnd(rest));
  std::string converted;
  for (const char& byte : text) converted += byte == '\n' ? lineEnd : std::string_view(&byte, 1);
  return converted;
}

std::string Location::describe() const {
  const std::vector<std::uint32_t>& starts = document->source.lineStarts;
  return fmt::format("{}, line {}", document->source.path.filename().string(),
                     std::ranges::upper_bound(starts, range.begin) - starts.begin());
}

std::string bytesForCompiler(std::string_view text) {
  return std::string(text.starts_with(kByteOrderMark) ? kByteOrderMark : "").append(text);
}

}  // namespace ff::lsp
