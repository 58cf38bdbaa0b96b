#include <utility>

#include "compiler/frontend/source/LineBreaks.h"
#include "compiler/frontend/syntax/PictureLine.h"
#include "compiler/frontend/syntax/StoryReader.h"
#include "compiler/frontend/syntax/TokenRoles.h"
#include "compiler/frontend/syntax/antlr/LineLexer.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using grammar::BookLexer;

bool isDiceLetter(std::size_t type) { return type >= BookLexer::DIE && type <= BookLexer::LOWER; }

/// Runs the lexer over a stretch of a line, and joins what a writer takes for one token: the parts
/// of `2d6`, and a text with its quotes and escapes.
class TokenJoiner {
 public:
  /// `story` is the role of the words outside all brackets, if they are to have tokens.
  TokenizedLine read(Excerpt text, LineRule rule, std::optional<TokenRole> story = std::nullopt) {
    input_.load(text);
    lexer_.start(rule);
    take();
    if (rule != LineRule::Prose && rule != LineRule::Choice) add(TokenRole::Marker, take());
    while (type_ != antlr4::Token::EOF) {
      if (type_ == BookLexer::COMMENT) {
        add(TokenRole::Comment, take());
      } else if (isAtText() && closers_.empty()) {
        const Excerpt words = takeText(next_.slice(0, 0));
        if (story) add(*story, words.narrowedTo(unicode::trim(words.text)));
      } else if (isAtText() || type_ == BookLexer::OPEN_QUOTE || type_ == BookLexer::CLOSE_QUOTE) {
        readQuoted();
      } else if (isAtWord()) {
        readWord();
      } else {
        readSign();
      }
    }
    std::ranges::reverse(closers_);
    return {std::exchange(tokens_, {}), std::exchange(closers_, {})};
  }

 private:
  /// Up to the next insert, or through the closing quote.
  void readQuoted() {
    Excerpt text = next_.slice(0, 0);
    if (type_ == BookLexer::OPEN_QUOTE) {
      closers_ += '"';
      text = take();
    }
    text = takeText(text);
    if (type_ == BookLexer::CLOSE_QUOTE) {
      closers_.pop_back();
      text = extend(text);
    }
    // A stray bracket can leave a text open at the end of a line that is continued.
    add(TokenRole::Text, text.slice(0, findLineBreak(text.text)));
  }

  void readWord() {
    const bool startsWithNumber = type_ == BookLexer::NUMBER;
    bool isNumber = true;
    bool isDice = true;
    Excerpt word = next_.slice(0, 0);
    for (; isAtWord() && next_.offset == word.range().end; word = extend(word)) {
      isNumber &= type_ == BookLexer::NUMBER;
      isDice &= type_ == BookLexer::NUMBER || isDiceLetter(type_);
    }
    const TokenRole other = isDice || startsWithNumber ? TokenRole::Dice : TokenRole::Name;
    add(isNumber ? TokenRole::Number : other, word);
  }

  void readSign() {
    const std::size_t type = type_;
    bool isOfInsert = type == BookLexer::OPEN_BRACE;
    if (type == BookLexer::CLOSE_PAREN && closers_.ends_with(')')) closers_.pop_back();
    if (type == BookLexer::CLOSE_BRACKET || type == BookLexer::CLOSE_BRACE) {
      // Either of them takes the lexer out of the innermost `[` or `{`.
      if (const std::size_t open = closers_.find_last_not_of(')'); open != std::string::npos) {
        isOfInsert = type == BookLexer::CLOSE_BRACE && closers_[open] == '}';
        closers_.resize(open);
      }
    }
    add(isOfInsert ? TokenRole::Marker : TokenRole::Sign, take());
    if (type == BookLexer::OPEN_PAREN) closers_ += ')';
    if (type == BookLexer::OPEN_BRACKET) closers_ += ']';
    if (type == BookLexer::OPEN_BRACE) closers_ += '}';
  }

  bool isAtText() const { return type_ == BookLexer::TEXT || type_ == BookLexer::ESCAPE; }
  bool isAtWord() const { return !isAtText() && !leadingWordOf(next_.text).empty(); }

  Excerpt takeText(Excerpt start) {
    while (isAtText()) start = extend(start);
    return start;
  }

  /// Takes the next token, which comes directly after `start`.
  Excerpt extend(Excerpt start) {
    return {{start.text.data(), start.text.size() + take().text.size()}, start.offset};
  }

  Excerpt take() {
    const LineToken token = lexer_.next();
    type_ = token.type;
    return std::exchange(next_, token.text);
  }

  void add(TokenRole role, Excerpt text) {
    if (!text.text.empty()) tokens_.push_back({role, text, closers_.size()});
  }

  FoldedLine input_;
  LineLexer lexer_{input_};
  /// The lexer's next token, and its type.
  Excerpt next_;
  std::size_t type_ = 0;
  std::vector<Token> tokens_;
  /// Innermost last.
  std::string closers_;
};

/// Splits a line as the reader does, and lexes each part by its rule.
class Tokenizer {
 public:
  explicit Tokenizer(TokenJoiner& joiner) : joiner_(joiner) {}

  TokenizedLine read(LineKind kind, Excerpt line) && {
    switch (kind) {
      case LineKind::Heading: addHeading(line); break;
      case LineKind::Choice: addChoice(line); break;
      case LineKind::Jump: add(joiner_.read(line, LineRule::Jump)); break;
      case LineKind::Code: add(joiner_.read(line, LineRule::Code)); break;
      case LineKind::Picture: addPicture(line); break;
      case LineKind::SceneBreak: add(TokenRole::Marker, line); break;
      case LineKind::Comment: add(TokenRole::Comment, line); break;
      case LineKind::Verse:
        add(TokenRole::Marker, line.slice(0, 1));
        addProse(line.slice(1));
        break;
      case LineKind::Prose: addProse(line); break;
      case LineKind::EndOfFile: break;
    }
    return std::move(line_);
  }

 private:
  void addHeading(Excerpt line) {
    const HeadingParts parts = splitHeading(line);
    add(joiner_.read(parts.code, LineRule::Heading));
    add(TokenRole::Sign, parts.colon);
    add(TokenRole::Text, parts.title);
    add(TokenRole::Comment, parts.comment);
  }

  void addChoice(Excerpt line) {
    add(TokenRole::Marker, line.slice(0, 1));
    const Excerpt rest = line.slice(1);
    const auto readLabel = [&](std::size_t length) {
      return joiner_.read(rest.slice(0, length), LineRule::Choice, TokenRole::Text);
    };
    if (const std::size_t arrow = findLastArrow(rest.text); arrow != std::string_view::npos) {
      TokenizedLine label = readLabel(arrow);
      TokenizedLine jump = joiner_.read(rest.slice(arrow), LineRule::Jump);
      const bool isInBrackets =
          !label.closers.empty() && readLabel(rest.text.size()).closers.empty();
      if (!isInBrackets && startsLikeJump(jump.tokens)) {
        add(std::move(label));
        add(std::move(jump));
        return;
      }
    }
    add(readLabel(rest.text.size()));
  }

  /// An arrow that prose follows is prose.
  static bool startsLikeJump(std::span<const Token> tail) {
    if (tail.size() == 1 || tail[1].is("(")) return true;
    return tail[1].isPlainWord() && (tail.size() == 2 || tail[2].isAnyOf({"if", "then"}));
  }

  void addPicture(Excerpt line) {
    const std::optional<PictureMarkup> picture = pictureAtStartOf(line);
    if (!picture) return;
    add(TokenRole::Marker, line.slice(0, 2));
    add({joiner_.read(picture->description, LineRule::Prose, TokenRole::Text).tokens});
    const Excerpt rest = line.slice(picture->description.range().end - line.offset);
    add(TokenRole::Marker, rest.slice(0, picture->file.offset - rest.offset));
    add(TokenRole::Path, picture->file);
    add(TokenRole::Marker, rest.slice(picture->file.range().end - rest.offset));
  }

  void addProse(Excerpt words) {
    if (words.text.find('{') != std::string_view::npos) add(joiner_.read(words, LineRule::Prose));
  }

  void add(TokenizedLine part) {
    line_.tokens.insert(line_.tokens.end(), part.tokens.begin(), part.tokens.end());
    line_.closers = std::move(part.closers);
  }

  void add(TokenRole role, Excerpt text) {
    if (!text.text.empty()) line_.tokens.push_back({role, text, line_.closers.size()});
  }

  TokenJoiner& joiner_;
  TokenizedLine line_;
};

}  // namespace

TokenizedLine tokensOf(const Line& line) {
  // A new lexer would have to fill its table of moves again.
  thread_local TokenJoiner joiner;
  TokenizedLine tokenized = Tokenizer(joiner).read(line.kind, line.content);
  assignRoles(line.kind, tokenized.tokens);
  return tokenized;
}

}  // namespace ff
