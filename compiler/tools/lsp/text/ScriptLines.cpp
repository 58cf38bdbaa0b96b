#include "compiler/tools/lsp/text/ScriptLines.h"

#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::lsp {
namespace {

Token firstScriptToken(Excerpt rest) {
  if (rest.text.starts_with("--") || rest.text.starts_with('#')) return {Role::Comment, rest};
  const Excerpt word = rest.narrowedTo(leadingWordOf(rest.text));
  if (word.text.empty()) return {Role::Sign, rest.slice(0, unicode::first(rest.text).size)};
  return {isDigits(word.text) ? Role::Number : Role::Name, word};
}

std::vector<Token> cutScriptLine(Excerpt line) {
  std::vector<Token> tokens;
  for (std::string_view rest = unicode::trim(line.text); !rest.empty();) {
    tokens.push_back(firstScriptToken(line.narrowedTo(rest)));
    rest = unicode::trimStart(rest.substr(tokens.back().at.text.size()));
  }
  return tokens;
}

}  // namespace

std::vector<ScriptLine> scriptLinesOf(Excerpt script) {
  constexpr std::size_t kDeepest = 3;
  std::vector<ScriptLine> lines;
  std::vector<std::size_t> outerIndents;
  while (!script.text.empty()) {
    const Excerpt raw = takeRawLine(script);
    ScriptLine line{cutScriptLine(raw)};
    if (line.tokens.empty()) continue;
    if (line.hasWords()) {
      const std::size_t indent = indentOf(raw.text).width;
      while (!outerIndents.empty() && outerIndents.back() >= indent) outerIndents.pop_back();
      line.level = outerIndents.size();
      if (line.level < kDeepest) outerIndents.push_back(indent);
    }
    lines.push_back(std::move(line));
  }
  return lines;
}

}  // namespace ff::lsp
