#include "compiler/frontend/fightscript/antlr/Tokens.h"

#include "compiler/frontend/fightscript/antlr/Indentation.h"
#include "compiler/frontend/source/LineBreaks.h"
#include "runtime/support/Unicode.h"

namespace ff::fight {
namespace {

constexpr char kFiller = '\x01';

/// As grammar/FightScriptLexer.g4 describes.
std::string fold(std::string_view text) {
  std::string folded;
  while (folded.size() < text.size()) {
    const auto [code, size] = unicode::first(text.substr(folded.size()));
    if (code == '\t' || code == '\n' || code == '\r' || (code >= ' ' && code < 0x7f)) {
      folded += static_cast<char>(code >= 'a' && code <= 'z' ? code - 'a' + 'A' : code);
    } else if (lengthOfLineBreak(text.substr(folded.size())) > 0) {
      folded += '\n';
      folded.append(size - 1, kFiller);
    } else if (unicode::isBlank(code)) {
      const bool takesRoom = size > 1 && unicode::width(text.substr(folded.size(), size)) > 0;
      folded += takesRoom ? ' ' : kFiller;
      folded.append(size - 1, kFiller);
    } else {
      folded.append(size, '?');
    }
  }
  return folded;
}

}  // namespace

std::optional<Level> usualLevelOf(const antlr4::Token& word) {
  const auto isFrom = [&](std::size_t first, std::size_t last) {
    return word.getType() >= first && word.getType() <= last;
  };
  if (isFrom(Lexer::MENU, Lexer::SIGHT)) return Level::Trigger;
  if (isFrom(Lexer::ARENA, Lexer::PROJECTILE)) return Level::Event;
  if (isFrom(Lexer::NAME, Lexer::DIRECTION)) return Level::Condition;
  if (isFrom(Lexer::SELECT, Lexer::CAST)) return Level::Action;
  return std::nullopt;
}

Tokens::Tokens(Excerpt source, Diagnostics& diagnostics)
    : source_(source),
      folded_(fold(source.text)),
      input_(folded_),
      lexer_(&input_),
      all_(lexer_.getAllTokens()) {
  splitIntoLines();
  assignLevels(lines_, *this, diagnostics);
}

void Tokens::splitIntoLines() {
  lines_.emplace_back();
  for (const std::unique_ptr<antlr4::Token>& token : all_) {
    TokenLine& line = lines_.back();
    if (token->getType() == Lexer::NEWLINE) {
      lines_.push_back({.start = token->getStopIndex() + 1});
      continue;
    }
    if (line.words.empty()) {
      line.indent = folded_.substr(line.start, token->getStartIndex() - line.start);
      std::erase(line.indent, kFiller);
    }
    if (token->getType() == Lexer::COMMENT) {
      line.comment = token.get();
    } else {
      line.words.push_back(token.get());
    }
  }
}

const TokenLine& Tokens::lineOf(const antlr4::Token& word) const {
  return *std::prev(std::ranges::upper_bound(lines_, word.getStartIndex(), {}, &TokenLine::start));
}

Excerpt Tokens::excerptOf(const antlr4::Token& first, const antlr4::Token& last) const {
  return source_.slice(first.getStartIndex(), last.getStopIndex() + 1 - first.getStartIndex());
}

Excerpt Tokens::excerptOf(const TokenLine& line) const {
  return excerptOf(*line.words.front(), *line.words.back());
}

std::vector<std::unique_ptr<antlr4::Token>> Tokens::withIndentation() const {
  std::vector<std::unique_ptr<antlr4::Token>> stream;
  std::size_t end = 0;
  // Each of these is empty, and stands just after the last word.
  const auto addMark = [&](std::size_t type) {
    auto mark = std::make_unique<antlr4::CommonToken>(type, "");
    mark->setStartIndex(end);
    mark->setStopIndex(end - 1);
    stream.push_back(std::move(mark));
  };
  int depth = 0;
  const auto moveTo = [&](Level level) {
    for (; depth < static_cast<int>(level); ++depth) addMark(Lexer::INDENT);
    for (; depth > static_cast<int>(level); --depth) addMark(Lexer::DEDENT);
  };

  for (const TokenLine& line : lines_) {
    if (!line.reachesParser()) continue;
    moveTo(line.level);
    for (const antlr4::Token* word : line.words) {
      stream.push_back(
          std::make_unique<antlr4::CommonToken>(static_cast<const antlr4::CommonToken&>(*word)));
    }
    end = line.words.back()->getStopIndex() + 1;
    addMark(Lexer::NEWLINE);
  }
  moveTo(Level::Trigger);
  addMark(antlr4::Token::EOF);
  return stream;
}

}  // namespace ff::fight
