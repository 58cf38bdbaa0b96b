#include "compiler/frontend/import/manuscript/Markers.h"

#include <algorithm>

#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

using Form = Marker::Form;
using Kind = Paragraph::Kind;

/// No heading is longer, and no marker needs more of a paragraph to be recognised.
constexpr std::size_t kMaxHeadingBytes = 200;
constexpr std::ptrdiff_t kMaxTitleWords = 10;

/// A marker's tokens, by their indices.
struct Parts {
  /// The first mark before the number, or the bullet of a list.
  char32_t ornament = 0;
  const Token* word = nullptr;
  std::ptrdiff_t number = 0;
  std::ptrdiff_t rest = 0;
};

std::optional<Parts> partsOf(const Paragraph& paragraph, TokenView tokens) {
  Parts parts{.ornament = paragraph.kind == Kind::Bullet ? U'-' : U'\0'};
  std::ptrdiff_t at = 0;
  for (; !tokens[at].mayNameSection(); ++at) {
    const Token& token = tokens[at];
    if (token.languagesAs(Role::Section, Role::Chapter) != 0 && parts.word == nullptr) {
      parts.word = &token;
    } else if (token.kind != Token::Kind::Mark || token.isMark(kQuotes) || token.isMark(U"→…$€£") ||
               (token.isMark(U".,") && parts.word == nullptr)) {
      return std::nullopt;
    } else if (parts.ornament == 0) {
      parts.ornament = token.value;
    }
  }
  parts.number = at++;
  if (tokens[at].isUnspaced && tokens[at].languagesAs(Role::Section, Role::Chapter) != 0) ++at;
  const auto isMark = [](const Token& token) { return token.kind == Token::Kind::Mark; };
  if (std::all_of(tokens.begin() + at, tokens.end(), isMark)) at = tokens.size();
  while (tokens[at].isMark(U".):]-=*#~_|>\t•·")) ++at;
  parts.rest = at;
  return parts;
}

/// As in "3. The Gate ........ 17".
bool isLineOfContents(TokenView tokens) {
  const std::ptrdiff_t last = tokens.size() - 1;
  return tokens[last].isNumber() && tokens[last - 1].isMark(U"\t…") && last > 2;
}

/// Whether what follows the number shows that it counts something, as in "3 goblins" and "1-3".
bool countsSomething(const Paragraph& paragraph, TokenView tokens, const Parts& parts) {
  const Token& after = tokens[parts.number + 1];
  const Token& next = tokens[parts.rest];
  if (next.isEdge() || after.isMark(U".)=")) return false;
  if (next.isNumber() || next.isMark(U",+/×") || next.letters == Token::Case::Lower) return true;
  if (parts.rest > parts.number + 1) return false;
  if (next.isUnspaced) return next.span.begin == tokens[parts.number].span.end;
  return next.languagesAs(Role::Score, Role::Goods) != 0 &&
         paragraph.isBold(tokens[parts.number].span) == paragraph.isBold(next.span);
}

bool looksLikeTitle(const Block& block, TokenView tokens, const Parts& parts) {
  const auto isInRest = [&](const Mention& mention) {
    return mention.span.begin >= tokens[parts.rest].span.begin &&
           mention.cue <= Mention::Cue::Loose;
  };
  if (block.paragraph.text.size() > kMaxHeadingBytes || !block.paragraph.hyperlinks.empty() ||
      std::ranges::any_of(block.reading.mentions, isInRest))
    return false;
  if (block.paragraph.isBold(block.paragraph.whole())) return true;
  const Token& last = tokens[tokens.size() - 1];
  return std::count_if(tokens.begin() + parts.rest, tokens.end(), std::mem_fn(&Token::isWord)) <=
             kMaxTitleWords &&
         !last.isMark(kSentenceEnds) && !last.isMark(kQuotes) && !last.isMark(U":,;");
}

Form formOf(const Paragraph& paragraph, const Marker& marker, const Parts& parts) {
  if (paragraph.kind == Kind::Heading || paragraph.kind == Kind::Title) return Form::Heading;
  const bool hasText = marker.rest.size() > 0;
  if (paragraph.isInTable || (hasText && !marker.isRestTitle)) return Form::Leading;
  const bool isBracket = parts.ornament == U'(' || parts.ornament == U'[';
  if ((parts.ornament != 0 && !isBracket) || parts.word != nullptr) return Form::Adorned;
  if (paragraph.isBold(paragraph.whole())) return Form::Bold;
  return hasText ? Form::Leading : Form::Plain;
}

std::u32string lookOf(const Paragraph& paragraph, const Marker& marker, TokenView tokens,
                      const Parts& parts) {
  std::u32string look(1, static_cast<char32_t>(marker.form));
  if (parts.word != nullptr) {
    for (const char byte : unicode::folded(paragraph.textOf(parts.word->span))) look += byte;
  }
  if (marker.form == Form::Heading) return look + static_cast<char32_t>(paragraph.level);
  look += parts.ornament;
  if (marker.form != Form::Leading) return look;
  if (paragraph.isInTable) return look + U'|';
  look += paragraph.isBold(marker.digits) ? U'b' : U' ';
  return look + (parts.rest > parts.number + 1 ? tokens[parts.number + 1].value : U' ');
}

/// Without the ornaments at its end, or a label of txt2tags: `== 12 ==[north]`.
Span titleOf(TokenView tokens, const Parts& parts) {
  std::ptrdiff_t last = tokens.size() - 1;
  if (tokens[parts.rest].isMark(U"[") && tokens[parts.rest - 1].isMark(U"=")) return {};
  while (last > parts.rest && tokens[last].isMark(U"=#*~-☐")) --last;
  return {tokens[parts.rest].span.begin, tokens[last].span.end};
}

}  // namespace

std::optional<Marker> markerOf(const Block& block, std::size_t index) {
  const Paragraph& paragraph = block.paragraph;
  if (!paragraph.isText() || paragraph.kind == Kind::Verse) return std::nullopt;
  const std::vector<Token> start = tokenize(paragraph.textOf({0, kMaxHeadingBytes}));
  const TokenView tokens = start;
  const std::optional<Parts> parts = partsOf(paragraph, tokens);
  if (!parts) return std::nullopt;

  Marker marker{.block = index,
                .number = tokens[parts->number].value,
                .suffix = std::string(tokens[parts->number].suffix),
                .digits = tokens[parts->number].span,
                .hasWord = parts->word != nullptr};
  const bool isHeading = paragraph.kind == Kind::Heading || paragraph.kind == Kind::Title;
  if (parts->rest < tokens.size()) {
    const bool holdsLink =
        std::ranges::count(block.reading.mentions, Mention::Cue::Phrase, &Mention::cue) > 0;
    marker.isRestTitle = (isHeading && !holdsLink && paragraph.text.size() <= kMaxHeadingBytes) ||
                         looksLikeTitle(block, tokens, *parts);
    marker.rest = marker.isRestTitle ? titleOf(tokens, *parts)
                                     : Span{tokens[parts->rest].span.begin, paragraph.text.size()};
  }
  if (!isHeading) {
    const bool isLinked =
        !paragraph.hyperlinks.empty() && paragraph.hyperlinks.front().span.overlaps(marker.digits);
    // A sign or a bullet is an ornament only if another follows the number.
    const bool isSigned =
        std::u32string_view(U"-+*•>").find(parts->ornament) != std::u32string::npos &&
        !tokens[parts->number + 1].isMark(U"-+*•<");
    if (isLinked || isSigned || isLineOfContents(tokens) ||
        countsSomething(paragraph, tokens, *parts))
      return std::nullopt;
  }
  marker.form = formOf(paragraph, marker, *parts);
  marker.look = lookOf(paragraph, marker, tokens, *parts);
  return marker;
}

}  // namespace ff::manuscript
