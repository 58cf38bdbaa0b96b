#include "compiler/frontend/fightscript/ScriptLines.h"

#include "compiler/frontend/fightscript/antlr/Tokens.h"
#include "runtime/support/Unicode.h"

namespace ff::fight {
namespace {

TokenRole roleOf(const antlr4::Token& word, std::string_view text) {
  if (word.getType() == Lexer::NUMBER) return TokenRole::Number;
  return leadingWordOf(text).empty() ? TokenRole::Sign : TokenRole::Name;
}

}  // namespace

std::vector<ScriptLine> scriptLinesOf(Excerpt script) {
  Diagnostics ignored;
  const Tokens tokens(script, ignored);
  std::vector<ScriptLine> lines;
  std::size_t level = 0;
  for (const TokenLine& source : tokens.lines()) {
    ScriptLine line;
    for (const antlr4::Token* word : source.words) {
      const Excerpt text = tokens.excerptOf(*word);
      line.tokens.push_back({roleOf(*word, text.text), text});
    }
    if (source.comment != nullptr) {
      const Excerpt text = tokens.excerptOf(*source.comment);
      line.tokens.push_back({TokenRole::Comment, text.narrowedTo(unicode::trimEnd(text.text))});
    }
    if (source.reachesParser()) line.level = level = static_cast<std::size_t>(source.level);
    if (source.isSkipped) line.level = std::min(level + 1, static_cast<std::size_t>(Level::Action));
    if (!line.tokens.empty()) lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace ff::fight
