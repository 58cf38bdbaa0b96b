#include "compiler/frontend/syntax/antlr/LineLexer.h"

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Limits.h"
#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/syntax/antlr/TabledSimulator.h"
#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

/// The lexer cannot tell an expression from the few words before it. The exact count is made
/// after parsing.
constexpr std::size_t kTokensAroundExpression = 16;

bool isPrintableAscii(char byte) { return byte >= ' ' && byte <= '~'; }

char lowered(char byte) {
  return byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
}

/// For any other character, with which `text` starts.
char standInFor(char32_t code, std::string_view text) {
  if (unicode::isBlank(code)) return lengthOfLineBreak(text) > 0 ? '\n' : ' ';
  return unicode::isNamePart(code) ? '\x01' : '\x02';
}

}  // namespace

void FoldedLine::load(Excerpt line) {
  line_ = line;
  index_ = 0;
  folded_.resize(line.text.size());
  for (std::size_t at = 0; at < line.text.size();) {
    if (isPrintableAscii(line.text[at])) {
      folded_[at] = lowered(line.text[at]);
      ++at;
      continue;
    }
    const std::string_view rest = line.text.substr(at);
    const unicode::Character character = unicode::first(rest);
    const char standIn = standInFor(character.code, rest);
    for (const std::size_t end = at + character.size; at < end; ++at) folded_[at] = standIn;
  }
}

std::size_t FoldedLine::LA(ssize_t distance) {
  const std::size_t at = index_ + (distance > 0 ? distance - 1 : distance);
  return at < folded_.size() ? static_cast<std::size_t>(folded_[at]) : IntStream::EOF;
}

std::string FoldedLine::getText(const antlr4::misc::Interval& interval) {
  return folded_.substr(std::min<std::size_t>(interval.a, folded_.size()), interval.length());
}

LineLexer::LineLexer(FoldedLine& input)
    : BookLexer(&input),
      input_(input),
      simulator_(
          new TabledSimulator(*this, input, *getInterpreter<antlr4::atn::LexerATNSimulator>())) {
  setInterpreter(simulator_);
}

void LineLexer::start(LineRule rule) {
  modeStack.clear();
  mode = DEFAULT_MODE;
  if (rule == LineRule::Prose) mode = PROSE;
  if (rule == LineRule::Choice) mode = CHOICE;
  rule_ = rule;
  previous_ = 0;
  open_.clear();
  expressionTokens_ = 0;
}

/// The grammar's actions set `type`, `mode` and `modeStack`.
LineToken LineLexer::takeByGrammar() {
  for (;;) {
    const std::size_t start = input_.index();
    if (start == input_.size()) return {antlr4::Token::EOF, input_.line().slice(start)};
    type = antlr4::Token::INVALID_TYPE;
    const std::size_t matched = simulator_->take(mode);
    if (type == SKIP) continue;
    return {type != antlr4::Token::INVALID_TYPE ? type : matched,
            input_.line().slice(start, input_.index() - start)};
  }
}

LineToken LineLexer::next() {
  const bool followsQuantity =
      previous_ == NUMBER || previous_ == CLOSE_PAREN || previous_ == KEYWORD;
  if (followsQuantity && isAtDiceLetter()) {
    pushMode(DICE_LETTER);
  } else if (rule_ == LineRule::Dice) {
    chooseModeOutsideBook();
  }
  LineToken taken = takeByGrammar();

  if (taken.type == DICE_WORD) {
    if (namesSection() || taken.text.text.starts_with('D')) {
      taken.type = NAME;
    } else {
      input_.seek(input_.index() - taken.text.text.size());
      pushMode(DICE_LETTER);
      taken = takeByGrammar();
    }
  }
  previous_ = taken.type;
  if (previous_ == OPEN_PAREN || previous_ == OPEN_BRACKET || previous_ == OPEN_BRACE)
    open_.push_back(previous_);
  if (open_.empty()) return taken;
  if (previous_ == COLON && open_.back() == OPEN_BRACE) setMode(PHRASE);
  if (previous_ == CLOSE_PAREN || previous_ == CLOSE_BRACKET || previous_ == CLOSE_BRACE)
    open_.pop_back();
  return taken;
}

LineToken LineLexer::nextForParser() {
  LineToken taken = next();
  while (taken.type == COMMENT) taken = next();
  enforceLimits(taken);
  return taken;
}

/// A closing bracket with no opening one is for the parser to report.
std::size_t LineLexer::popMode() { return modeStack.empty() ? mode : BookLexer::popMode(); }

bool LineLexer::isAtDiceLetter() {
  const bool isKeep = input_.LA(1) == 'k';
  const auto letter = static_cast<char>(input_.LA(isKeep ? 2 : 1));
  return std::string_view(isKeep ? "hl" : "dxpqhl").find(letter) != std::string_view::npos;
}

/// With no lists, calls or comments to read, `[name]`, `d(name)` and `D20` can only be dice.
void LineLexer::chooseModeOutsideBook() {
  while (input_.LA(1) == ' ' || input_.LA(1) == '\n') input_.consume();
  const std::string ahead =
      input_.getText(antlr4::misc::Interval(input_.index(), input_.index() + 1));
  if (ahead == "//") {
    throw Diagnostic(Code::Syntax, input_.line().slice(input_.index(), 2).range(),
                     "`//` has no meaning here; write `/`, which rounds toward zero");
  }
  if (ahead.starts_with('[')) pushMode(SQUARE_NAME);
  if (ahead == "d[" || ahead == "d(" || (ahead.starts_with('d') && isDigit(ahead.back()))) {
    pushMode(DICE_LETTER);
  }
}

/// Sections and keys have names of their own, so a map's square `d4` can be one.
bool LineLexer::namesSection() const {
  const bool followsLead = previous_ == ARROW || previous_ == ELSE || previous_ == THEN ||
                           previous_ == AMONG || previous_ == COMMA || previous_ == COLON;
  const bool isAtTarget =
      open_.empty() && (rule_ == LineRule::Heading || (rule_ == LineRule::Jump && followsLead));
  return isAtTarget || previous_ == START || previous_ == KEY;
}

void LineLexer::enforceLimits(const LineToken& taken) {
  // In prose and choices, the outermost brackets are not the expression's own.
  const std::size_t outside = rule_ == LineRule::Prose || rule_ == LineRule::Choice ? 1 : 0;
  bool endsExpression = false;
  switch (taken.type) {
    case COMMA:
    case RANGE:
    case ASSIGN:
    case PLUS_ASSIGN:
    case MINUS_ASSIGN: endsExpression = open_.size() <= outside; break;
    default: break;
  }
  expressionTokens_ = endsExpression || open_.size() < outside ? 0 : expressionTokens_ + 1;

  if (open_.size() > kMaxNesting + outside) {
    throw Diagnostic(Code::Limit, taken.text.range(),
                     "brackets can be nested at most {} deep; work out a part first with `~ let`",
                     kMaxNesting);
  }
  if (expressionTokens_ > kMaxExpressionTokens + kTokensAroundExpression) {
    refuseLongExpression(taken.text.range());
  }
}

void refuseLongExpression(SourceRange range) {
  throw Diagnostic(
      Code::Limit, range,
      "an expression can have at most 4,096 tokens; work out a part first with `~ let`");
}

}  // namespace ff
