#include <fmt/format.h>

#include "compiler/frontend/fightscript/ScriptReader.h"
#include "compiler/frontend/fightscript/antlr/Tokens.h"
#include "runtime/support/Unicode.h"

namespace ff::fight {
namespace {

constexpr std::size_t kLevelWidth = 2;

std::string inCapitals(std::string_view word) {
  std::string capitals(word);
  for (char& letter : capitals) {
    if (letter >= 'a' && letter <= 'z') letter = static_cast<char>(letter - 'a' + 'A');
  }
  return capitals;
}

/// Without its indentation.
std::string textOf(const TokenLine& line, const Tokens& tokens) {
  std::vector<std::string> parts;
  if (line.isSkipped) {
    parts.emplace_back(tokens.excerptOf(line).text);
  } else {
    for (const antlr4::Token* word : line.words)
      parts.push_back(inCapitals(tokens.excerptOf(*word).text));
  }
  if (line.comment != nullptr)
    parts.emplace_back(unicode::trimEnd(tokens.excerptOf(*line.comment).text));
  return fmt::to_string(fmt::join(parts, " "));
}

/// A skipped block keeps its shape, and a comment lines up with the next line that has words.
std::vector<std::size_t> indentsOf(const std::vector<TokenLine>& lines) {
  std::vector<std::size_t> indents(lines.size());
  const TokenLine* lastParsed = nullptr;
  auto undecided = indents.begin();
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const TokenLine& line = lines[index];
    if (line.reachesParser()) lastParsed = &line;
    if (line.words.empty() || lastParsed == nullptr) continue;
    const std::size_t indent = static_cast<std::size_t>(lastParsed->level) * kLevelWidth +
                               line.width() - lastParsed->width();
    undecided = std::fill_n(undecided, index + 1 - (undecided - indents.begin()), indent);
  }
  return indents;
}

}  // namespace

std::optional<std::string> formatScript(Excerpt source, Diagnostics& diagnostics) {
  if (readScript(source, diagnostics).isDamaged) return std::nullopt;
  const Tokens tokens(source, diagnostics);
  const std::vector<std::size_t> indents = indentsOf(tokens.lines());
  std::string out;
  bool followsBlank = false;
  for (std::size_t index = 0; index < indents.size(); ++index) {
    const std::string text = textOf(tokens.lines()[index], tokens);
    if (!text.empty()) {
      if (followsBlank && !out.empty()) out += '\n';
      out.append(indents[index], ' ').append(text).append("\n");
    }
    followsBlank = text.empty();
  }
  return out;
}

}  // namespace ff::fight
