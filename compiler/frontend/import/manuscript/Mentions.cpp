#include "compiler/frontend/import/manuscript/Mentions.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

using Cue = Mention::Cue;

/// What stands between a choice and the number that closes it.
constexpr std::u32string_view kSeparators = U":-\t…?";
/// No clause that a number's meaning depends on is longer.
constexpr std::ptrdiff_t kMaxClauseTokens = 24;

class SentenceReader {
 public:
  SentenceReader(const Paragraph& paragraph, TokenView tokens, Languages spoken, Reading& reading)
      : paragraph_(paragraph), tokens_(tokens), spoken_(spoken), reading_(reading) {}

  void read() {
    const auto any = [&](const auto& test) { return std::ranges::any_of(tokens_, test); };
    isConditional_ = any([&](const Token& token) { return is(token, Role::If); });
    hasTurn_ = any([&](const Token& token) { return is(token, Role::Turn, Role::Section); });
    hasLowerCase_ = any([](const Token& token) { return token.letters == Token::Case::Lower; });
    reading_.sentences.push_back(
        {.span = tokens_.span(),
         .asksForNumber = asksForNumber(tokens_, spoken_),
         .leadsBack = any([&](const Token& token) { return is(token, Role::Back); }),
         .speaksOfMark = any([&](const Token& token) { return is(token, Role::Marked); }),
         .looksLikeRule = looksLikeRule(tokens_, spoken_),
         .isConditional = isConditional_,
         .isOnlyLink = !any([&](const Token& token) { return isOwnWord(token); }),
         .isExample = any([&](const Token& token) {
           return is(token, Role::Example) || token.isMark(U"\"“”„«»「");
         })});
    readPointer(reading_.sentences.back());
    for (std::ptrdiff_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].mayNameSection()) readNumber(at);
    }
    reading_.speaksOfGoods = speaksOfGoods();
  }

 private:
  template <typename... Roles>
  bool is(const Token& token, Roles... roles) const {
    return (token.languagesAs(roles...) & spoken_) != 0;
  }

  /// Books in every language borrow English scores.
  bool isScore(const Token& token) const {
    return (token.languagesAs(Role::Score) & (spoken_ | kEnglish)) != 0;
  }

  bool isCounted(const Token& token) const {
    return isScore(token) || is(token, Role::Goods, Role::Unit);
  }

  bool isOwnWord(const Token& token) const {
    return token.isWord() && token.suffix.empty() &&
           !is(token, Role::Next, Role::Turn, Role::Go, Role::Resume, Role::Goto, Role::To,
               Role::At, Role::Section, Role::Filler, Role::Trailer);
  }

  bool speaksOfGoods() const {
    const std::ptrdiff_t last = tokens_.size() - 1;
    if (tokens_[last].isMark(U":")) return is(tokens_[last - 1], Role::Have, Role::Goods);
    const auto isGoods = [&](const Token& token) { return is(token, Role::Goods); };
    return words_ <= 4 && reading_.mentions.empty() && std::ranges::any_of(tokens_, isGoods) &&
           std::ranges::any_of(tokens_, &Token::isNumber);
  }

  /// "You go on to the next passage" is only story.
  void readPointer(Sentence& sentence) const {
    const std::optional<Pointer> pointer = findPointer(tokens_, spoken_);
    if (!pointer ||
        (pointer->target == Pointer::Target::Next && !sentence.isOnlyLink && !isConditional_))
      return;
    sentence.pointer = pointer;
    sentence.asksForNumber = false;
  }

  /// The index of the word before a number, which may be cut short, as in "all'8" and "p. 8".
  std::ptrdiff_t leadOf(std::ptrdiff_t at) const {
    const bool isCut = (tokens_[at - 1].isMark(U"'’") && tokens_[at - 2].isWord()) ||
                       (tokens_[at - 1].isMark(U".") && is(tokens_[at - 2], Role::Abbreviation));
    return at - (isCut ? 2 : 1);
  }

  void readNumber(std::ptrdiff_t at) {
    const Token& number = tokens_[at];
    // As in "221B Baker Street".
    if (!number.isNumber() && tokens_[at + 1].isWord() &&
        !is(tokens_[at + 1], Role::If, Role::Or, Role::Follower, Role::Trailer))
      return;
    Mention mention{
        .number = number.value, .suffix = std::string(number.suffix), .span = number.span};
    const std::ptrdiff_t start = tokens_[at - 1].isMark(U"§#") ? at - 1 : at;
    std::optional<Cue> cue;
    if (isLinkPhrase(tokens_, at, spoken_) || followsArrow(at) || isAlternative(at)) {
      cue = mayBeYear(at) ? Cue::Likely : Cue::Phrase;
      lastLink_ = at;
    } else if (tokens_[start - 1].isMark(U"([") && tokens_[at + 1].isMark(U")]")) {
      cue = start < at ? Cue::Likely : cueInBrackets(at);
      mention.isTerse = reading_.isListItem && words_ <= 2;
    } else if (closesLine(at)) {
      cue = cueAtEndOfLine(at, mention);
    } else {
      cue = cueInProse(at);
    }
    if (!cue) return;
    mention.cue = *cue;
    mention.lead = unicode::folded(paragraph_.textOf(tokens_[at - 1].span));
    reading_.mentions.push_back(std::move(mention));
  }

  /// As in "you go back to 1984".
  bool mayBeYear(std::ptrdiff_t at) const {
    return tokens_[at].value >= kFirstYear && tokens_[at].value <= kLastYear && !hasTurn_;
  }

  /// Whether the clause before `at` shows that its number is an amount.
  bool isAmount(std::ptrdiff_t at) const {
    if (tokens_[at - 2].isNumber() && !tokens_[at - 1].isMark(U":")) return true;
    for (std::ptrdiff_t index = at - 1; index > at - kMaxClauseTokens; --index) {
      const Token& token = tokens_[index];
      const bool isConjunction = is(token, Role::Follower) && !is(token, Role::To, Role::At);
      if (token.isEdge() || token.isMark(U",;(") || isConjunction) break;
      if (isScore(token) ||
          (!reading_.isListItem && is(token, Role::Goods, Role::Dice, Role::Result, Role::Change)))
        return true;
    }
    return false;
  }

  bool followsArrow(std::ptrdiff_t at) const {
    const std::ptrdiff_t arrow = tokens_[at - 1].isMark(U"§#[(") ? at - 2 : at - 1;
    const bool isChange = tokens_[arrow - 1].isNumber() &&
                          (isScore(tokens_[arrow - 2]) || isScore(tokens_[arrow - 3]));
    const bool isBullet = arrow == 0 && tokens_[at + 1].isWord();
    return tokens_[arrow].isMark(U"→") && !isChange && !isBullet && !isCounted(tokens_[at + 1]);
  }

  /// As the last numbers of "turn to 5, 6 or 7" and "turn to 5 if you win, or to 7 if you lose".
  bool isAlternative(std::ptrdiff_t at) const {
    if (!lastLink_) return false;
    const Token& next = tokens_[at + 1];
    std::ptrdiff_t before = leadOf(at);
    while (is(tokens_[before], Role::Section) && before > at - 3) --before;
    if (is(tokens_[before], Role::To) && is(tokens_[before - 1], Role::Or))
      return !next.isWord() || is(next, Role::If, Role::Or, Role::Follower);
    for (std::ptrdiff_t index = at - 1; index > *lastLink_; --index) {
      if (!tokens_[index].isMark(U",;:-") && !is(tokens_[index], Role::Or, Role::If, Role::To))
        return false;
    }
    std::ptrdiff_t end = at + 1;
    while (end < at + kMaxClauseTokens && tokens_[end + 1].mayNameSection() &&
           (tokens_[end].isMark(U",") || is(tokens_[end], Role::Or)))
      end += 2;
    return !tokens_[at - 1].isMark(U"-") && (endsSentence(end - 1) || is(tokens_[end], Role::If));
  }

  bool endsSentence(std::ptrdiff_t at) const {
    return tokens_[at + 1].isEdge() || tokens_[at + 1].isMark(U".!?。;)");
  }

  std::optional<Cue> cueInBrackets(std::ptrdiff_t at) const {
    const Token& before = tokens_[at - 2];
    const Token& after = tokens_[at + 2];
    const bool isLabel =
        (before.isEdge() || before.isMark(U":,;") || is(before, Role::Or)) && after.isWord();
    if (isLabel || (isCounted(after) && !is(after, Role::Or, Role::Follower))) return std::nullopt;
    if (!isCounted(before) || before.letters == Token::Case::Lower) return Cue::Likely;
    return hasLowerCase_ && isScore(before) ? std::optional(Cue::Doubtful) : std::nullopt;
  }

  bool closesLine(std::ptrdiff_t at) const {
    if (tokens_.span().end != paragraph_.trimmed(paragraph_.whole()).end) return false;
    std::ptrdiff_t next = at + 1;
    while (next < at + 4 && (tokens_[next].isMark(U".!?。;,") || is(tokens_[next], Role::Or)))
      ++next;
    return tokens_[next].isEdge() &&
           (reading_.isListItem || tokens_[at - 1].isMark(kSeparators) || closesColumns(at));
  }

  /// Whether spaces set it apart from the one column before it, as in "1-2    14".
  bool closesColumns(std::ptrdiff_t at) const {
    const auto isSetApart = [&](std::ptrdiff_t index) {
      return index > 0 &&
             paragraph_.textOf({tokens_[index - 1].span.end, tokens_[index].span.begin})
                 .starts_with("   ");
    };
    const bool endsRowOfFigures =
        tokens_[at - 1].isNumber() && (isSetApart(at - 1) || !tokens_[0].isNumber());
    return isSetApart(at) && at + 1 == tokens_.size() && !endsRowOfFigures;
  }

  bool givesScores(std::ptrdiff_t at) const {
    const auto isPlainWord = [&](const Token& token) {
      return token.isWord() && !isCounted(token);
    };
    const auto labelOf = [&](std::ptrdiff_t number) -> const Token& {
      return tokens_[number - (tokens_[number - 1].isMark(U":-\t…=") ? 2 : 1)];
    };
    // Scores of any name, as in "Grit: 6, Pluck: 5", but not "Left: 6 or right: 5".
    const std::ptrdiff_t previous = at - (tokens_[at - 3].isMark(U",;") ? 4 : 3);
    if (tokens_[at - 1].isMark(U":") && tokens_[previous].isNumber() &&
        tokens_[previous - 1].isMark(U":") && !is(tokens_[at - 2], Role::Or))
      return true;
    if (!isCounted(labelOf(at))) return false;
    if (isScore(tokens_[at - 1]) || std::ranges::none_of(tokens_, isPlainWord)) return true;
    for (std::ptrdiff_t index = 0; index < at; ++index) {
      if (tokens_[index].isNumber() && isScore(labelOf(index)) && isScore(labelOf(at))) return true;
    }
    return false;
  }

  std::optional<Cue> cueAtEndOfLine(std::ptrdiff_t at, Mention& mention) {
    reading_.givesScores = givesScores(at);
    if (reading_.givesScores) {
      std::erase_if(reading_.mentions, [&](const Mention& other) {
        return other.cue >= Cue::Loose && other.span.overlaps(tokens_.span());
      });
      return std::nullopt;
    }

    const Token& before = tokens_[at - 1];
    if (!before.isMark(kSeparators) && reading_.isListItem) return cueWithoutSeparator(at, mention);

    const bool followsNumber = tokens_[at - 2].isNumber();
    const bool touches = before.span.end == tokens_[at].span.begin;
    // A range, a minus sign, or a row of figures.
    if (before.isMark(U"-") && touches && (followsNumber || !tokens_[at - 2].isMark(U"-")))
      return std::nullopt;
    if (followsNumber && before.isMark(U"\t") && tokens_[at - 3].isMark(U"\t")) return std::nullopt;
    if (words_ <= 2 && isScore(tokens_[at - 2])) return Cue::Doubtful;
    mention.closesLine = true;
    mention.isTerse = words_ <= 2 && !tokens_[at - 2].isUnspaced;
    return reading_.isListItem || cueInProse(at) == Cue::Likely ? Cue::Likely : Cue::Loose;
  }

  std::optional<Cue> cueWithoutSeparator(std::ptrdiff_t at, Mention& mention) const {
    const bool isLedTo = is(tokens_[at - 1], Role::To, Role::Section) ||
                         (is(tokens_[at - 1], Role::Filler) && is(tokens_[at - 2], Role::To));
    if (tokens_[at - 1].isMark(U"+=×*/") || paragraph_.textOf(tokens_[at - 1].span) == "x" ||
        is(tokens_[at - 1], Role::Arithmetic) || (isLedTo && isAmount(at)))
      return std::nullopt;
    // A dash may open a line of speech, and a number a rule.
    const bool isSentence = tokens_[at + 1].isMark(kSentenceEnds);
    if (isSentence && (!isLedTo || std::ranges::any_of(tokens_, [&](const Token& token) {
          return is(token, Role::Change);
        })))
      return Cue::Bare;
    mention.closesLine = true;
    mention.isTerse = !isLedTo;
    return isSentence && reading_.sentences.size() > 1 ? Cue::Loose : Cue::Likely;
  }

  std::optional<Cue> cueInProse(std::ptrdiff_t at) const {
    const Token& before = tokens_[at - 1];
    if (before.isEdge() || isCounted(before) || isAmount(at) || is(before, Role::From) ||
        is(tokens_[at - 2], Role::From))
      return std::nullopt;
    const bool isSeparated = before.isMark(U":-") && before.span.end < tokens_[at].span.begin;
    if (isSeparated && isCounted(tokens_[at - 2]) && !isConditional_) return std::nullopt;
    const bool endsClause = endsSentence(at) || tokens_[at + 1].isMark(U",");
    const bool isBold = paragraph_.isBold(tokens_[at].span) && !paragraph_.isBold(before.span);
    const bool isLedTo =
        is(tokens_[leadOf(at)], Role::To, Role::Section) || isPageToRead(at) || before.isMark(U"§");
    if (isBold && isLedTo && endsClause) return Cue::Likely;
    // "If not, to 12" and "if you wait – 12", but not "if you dare, set the dial to 12".
    const bool isElliptic = isConditional_ && (isSeparated || !isOwnWord(tokens_[at - 2]));
    if ((isLedTo && endsSentence(at)) || (isSeparated && endsClause))
      return isElliptic ? Cue::Likely : Cue::Loose;
    if ((isBold && endsSentence(at)) || (endsClause && isClauseOfItsOwn(at, isLedTo)) ||
        isOneOfOptions(at, isLedTo))
      return Cue::Loose;
    return endsClause ? std::optional(Cue::Bare) : std::nullopt;
  }

  /// As in "go north, to 8," and "if you win, then 8".
  bool isClauseOfItsOwn(std::ptrdiff_t at, bool isLedTo) const {
    const std::ptrdiff_t comma = isLedTo || is(tokens_[at - 1], Role::Filler) ? at - 2 : at - 1;
    return (isLedTo || isConditional_) && tokens_[comma].isMark(U",") &&
           tokens_[comma - 1].isWord();
  }

  /// As in "read entry 8" and "see p. 8".
  bool isPageToRead(std::ptrdiff_t at) const {
    return is(tokens_[leadOf(at)], Role::Chapter) && is(tokens_[leadOf(at) - 1], Role::Resume);
  }

  /// As in "fight him at 8 or run away to 9", whatever the verbs; but not in "if you have been to
  /// 8, or…".
  bool isOneOfOptions(std::ptrdiff_t at, bool isLedTo) const {
    if (!isLedTo && !is(tokens_[at - 1], Role::At)) return false;
    const std::ptrdiff_t next = at + (tokens_[at + 1].isMark(U",") ? 2 : 1);
    const bool isBeforeOther = is(tokens_[next], Role::Or) && tokens_[next + 1].isWord();
    bool isAfterOther = false;
    for (std::ptrdiff_t index = at - 1; index > at - kMaxClauseTokens; --index) {
      if (tokens_[index].isEdge() || tokens_[index].isMark(U",;:")) break;
      if (is(tokens_[index], Role::If)) return false;
      isAfterOther |= is(tokens_[index], Role::Or) && !reading_.mentions.empty() &&
                      reading_.mentions.back().span.overlaps(tokens_.span());
    }
    return isBeforeOther || (isAfterOther && endsSentence(at)) ||
           (isLedTo && is(tokens_[at + 1], Role::If));
  }

  const Paragraph& paragraph_;
  TokenView tokens_;
  Languages spoken_;
  Reading& reading_;
  std::ptrdiff_t words_ = std::ranges::count_if(tokens_, &Token::isWord);
  bool isConditional_ = false;
  bool hasTurn_ = false;
  bool hasLowerCase_ = false;
  std::optional<std::ptrdiff_t> lastLink_;
};

}  // namespace

Reading readParagraph(const Paragraph& paragraph, Languages spoken) {
  Reading reading;
  if (!paragraph.isText()) return reading;
  const std::vector<Token> tokens = tokenize(paragraph.text);
  const std::ptrdiff_t marker = lengthOfListMarker(tokens);
  reading.isListItem = paragraph.kind == Paragraph::Kind::Bullet || marker > 0;
  for (const TokenView sentence : sentencesOf(tokens))
    SentenceReader(paragraph, sentence, spoken, reading).read();
  if (marker == 1 && !tokens[1].isNumber() &&
      reading.sentences.front().span.end > tokens[1].span.begin)
    reading.sentences.front().span.begin = tokens[1].span.begin;
  return reading;
}

}  // namespace ff::manuscript
