#include "compiler/analysis/deep/Lists.h"

#include <fmt/format.h>

namespace ff::analysis::deep {

std::string listOf(std::vector<std::string> names, std::size_t most) {
  if (names.size() > most + 1) {
    names[most] = fmt::format("{} more", names.size() - most);
    names.resize(most + 1);
  }
  const std::string last = names.back();
  names.pop_back();
  return names.empty() ? last : fmt::format("{} and {}", fmt::join(names, ", "), last);
}

std::string describeLines(std::span<const SourceRange> ranges, SourceRange home,
                          const Sources& sources, std::size_t most) {
  std::vector<std::string> lines;
  for (const SourceRange range : ranges) {
    const Position position = sources.positionAt(range.begin);
    lines.push_back(position.file == &sources.fileAt(home.begin)
                        ? std::to_string(position.line)
                        : fmt::format("{}:{}", position.file->path.string(), position.line));
  }
  return (lines.size() == 1 ? "line " : "lines ") + listOf(lines, most);
}

std::string describeChoices(std::span<const SourceRange> choices, SourceRange home,
                            const Sources& sources, std::size_t most) {
  return (choices.size() == 1 ? "choice on " : "choices on ") +
         describeLines(choices, home, sources, most);
}

}  // namespace ff::analysis::deep
