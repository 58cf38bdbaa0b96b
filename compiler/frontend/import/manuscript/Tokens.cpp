#include "compiler/frontend/import/manuscript/Tokens.h"

#include <absl/strings/ascii.h>
#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <utility>

#include "runtime/support/Numbers.h"
#include "runtime/support/Unicode.h"

namespace ff::manuscript {
namespace {

/// So that every number fits a section's.
constexpr std::size_t kMaxDigits = 9;
constexpr std::size_t kMaxUnspacedWordLetters = 5;
constexpr std::string_view kNamePrefix = "section_";

std::optional<char32_t> digitOf(char32_t code) {
  for (const char32_t zero : {U'0', U'٠', U'۰', U'०', U'０'}) {
    if (code >= zero && code <= zero + 9) return code - zero;
  }
  return std::nullopt;
}

char32_t plainMarkOf(char32_t code) {
  constexpr std::array<std::u32string_view, 12> kAlike = {
      U"-–—‒―−‐‑－", U"→⇒➔➜➝➞➡➢➤⟶►▶▸☞\uF0E0\uF0E8",
      U"(（",        U")）",
      U"[{［【〔",   U"]}］】〕",
      U",，、،",     U":：",
      U";；؛",       U"?？؟",
      U"!！",        U".．"};
  for (const std::u32string_view marks : kAlike) {
    if (marks.find(code) != std::u32string_view::npos) return marks.front();
  }
  return code;
}

bool isLetterOrDigit(char32_t code) { return code != '_' && unicode::isNamePart(code); }

Token::Case caseOf(std::string_view word) {
  const auto categoryOf = [](unicode::Character letter) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(letter.code));
  };
  const unicode::Character first = unicode::first(word);
  if (categoryOf(first) == UTF8PROC_CATEGORY_LL) return Token::Case::Lower;
  if (categoryOf(first) != UTF8PROC_CATEGORY_LU) return Token::Case::None;
  const bool isUpper =
      word.size() > first.size && categoryOf(unicode::last(word)) == UTF8PROC_CATEGORY_LU;
  return isUpper ? Token::Case::Upper : Token::Case::Capital;
}

// Each of these reads the token at the start of `text`, and gives its size as the end of its span.

Token readMark(std::string_view text) {
  const auto mark = [](char32_t value, std::size_t size) {
    return Token{.kind = Token::Kind::Mark, .value = value, .span = {0, size}};
  };
  for (const std::string_view arrow : {"->", "-->", "=>", "==>", "–>", "—>", ">>"}) {
    if (text.starts_with(arrow)) return mark(U'→', arrow.size());
  }
  const std::size_t dots = std::min(text.find_first_not_of('.'), text.size());
  if (dots > 1) return mark(dots > 3 ? U'\t' : U'…', dots);
  return mark(plainMarkOf(unicode::first(text).code), unicode::first(text).size);
}

/// The longest word that has a role, or else one letter.
Token readUnspacedWord(std::string_view text) {
  Token word{.kind = Token::Kind::Word, .isUnspaced = true, .span = {0, unicode::first(text).size}};
  std::size_t size = 0;
  for (std::size_t count = 0; count < kMaxUnspacedWordLetters && size < text.size(); ++count) {
    size += unicode::first(text.substr(size)).size;
    if (const Meanings* meanings = meaningsOf(text.substr(0, size))) {
      word.meanings = meanings;
      word.span.end = size;
    }
  }
  return word;
}

bool continuesFigure(std::string_view rest) {
  if (rest.starts_with('%') || rest.starts_with("°")) return true;
  return rest.size() > 1 && std::string_view(".,:/").find(rest[0]) != std::string_view::npos &&
         isDigit(rest[1]);
}

bool isInSpacedWord(char32_t code) {
  return isLetterOrDigit(code) && (code < 0x80 || !unicode::isUnspaced(code));
}

bool startsWithLetter(std::string_view text) {
  return !text.empty() && isInSpacedWord(unicode::first(text).code);
}

/// The length of the `a`, `bis` or `.1` at the start of what follows a number, or 0.
std::size_t lengthOfSuffix(std::string_view rest) {
  const auto endsAt = [&](std::size_t end) {
    return !startsWithLetter(rest.substr(end)) && !continuesFigure(rest.substr(end));
  };
  if (rest.empty()) return 0;
  if (std::string_view("abcdefABCDEF").find(rest[0]) != std::string_view::npos && endsAt(1))
    return 1;
  if (rest[0] == '.') {
    const std::size_t end = std::min(rest.find_first_not_of("0123456789", 1), rest.size());
    return end > 1 && end <= 3 && endsAt(end) ? end : 0;
  }
  const std::size_t start =
      unicode::isBlank(unicode::first(rest).code) ? unicode::first(rest).size : 0;
  for (const std::string_view word : {"bis", "ter", "quater"}) {
    if (!rest.substr(start).starts_with(word) || !endsAt(start + word.size())) continue;
    // In German, "1 bis 3" is a range.
    const std::string_view after = unicode::trimStart(rest.substr(start + word.size()));
    return after.empty() || !isDigit(after.front()) ? start + word.size() : 0;
  }
  return 0;
}

/// As after a drop capital, or a number in bold: "12You wake".
bool startsWithCapitalisedWord(std::string_view text) {
  if (text.empty() || caseOf(text.substr(0, unicode::first(text).size)) != Token::Case::Capital)
    return false;
  const std::string_view rest = text.substr(unicode::first(text).size);
  return rest.starts_with('\'') || rest.starts_with("’") ||
         (!rest.empty() && caseOf(rest) == Token::Case::Lower);
}

/// Nothing if the digits are only the start of a word.
std::optional<Token> readNumber(std::string_view text) {
  Token token{.kind = Token::Kind::Number};
  std::size_t size = 0;
  for (std::size_t count = 0; size < text.size(); ++count) {
    const auto [code, length] = unicode::first(text.substr(size));
    const std::optional<char32_t> digit = digitOf(code);
    if (!digit) break;
    if (count == kMaxDigits) return std::nullopt;
    token.value = token.value * 10 + *digit;
    size += length;
  }
  if (size == 0) return std::nullopt;
  const std::string_view rest = text.substr(size);
  const std::size_t suffixSize = lengthOfSuffix(rest);
  token.span = {0, size + suffixSize};
  if (suffixSize > 0 && !startsWithCapitalisedWord(rest)) {
    token.kind = Token::Kind::Word;
    token.suffix = unicode::trimStart(rest.substr(0, suffixSize));
    return token;
  }
  token.span.end = size;
  const bool runsOn =
      startsWithLetter(rest) ? !startsWithCapitalisedWord(rest) : continuesFigure(rest);
  return runsOn ? std::nullopt : std::optional(token);
}

/// As in "turn to12", where a space has been lost.
bool leadsToNumber(std::string_view word) {
  const Token token{.meanings = word.size() > 1 ? meaningsOf(word) : nullptr};
  return token.languagesAs(Role::To, Role::Section) != 0;
}

Token readWord(std::string_view text) {
  std::size_t size = 0;
  for (bool isAfterDigit = false, hasDigit = false; size < text.size();) {
    const std::string_view rest = text.substr(size);
    const auto [code, length] = unicode::first(rest);
    const bool isAtDigit = digitOf(code).has_value();
    if (!isAtDigit && !isInSpacedWord(code) && (!isAfterDigit || !continuesFigure(rest))) break;
    if (isAtDigit && !std::exchange(hasDigit, true) && leadsToNumber(text.substr(0, size))) break;
    isAfterDigit = isAtDigit;
    size += length;
  }
  const std::string_view word = text.substr(0, size);
  return {.kind = Token::Kind::Word,
          .letters = caseOf(word),
          .span = {0, size},
          .meanings = meaningsOf(word)};
}

/// Past a link in brackets that starts at `at`, as in "Go left? (turn to 12)".
std::ptrdiff_t skipBracketedLink(TokenView tokens, std::ptrdiff_t at) {
  constexpr std::ptrdiff_t kMaxLength = 8;
  if (!tokens[at].isMark(U"([")) return at;
  for (std::ptrdiff_t last = at + 1; last < at + kMaxLength; ++last) {
    if (!tokens[last].isMark(U")]")) continue;
    return tokens[last - 1].mayNameSection() ? last + (tokens[last + 1].isMark(U".") ? 2 : 1) : at;
  }
  return at;
}

bool isAbbreviated(TokenView tokens, std::ptrdiff_t stop) {
  const Token& word = tokens[stop - 1];
  if (!tokens[stop].isMark(U".") || !word.isWord()) return false;
  const bool isInitial = word.letters == Token::Case::Capital && word.span.size() == 1;
  return isInitial || word.languagesAs(Role::Abbreviation) != 0 ||
         (word.languagesAs(Role::Chapter) != 0 && tokens[stop + 1].isNumber());
}

/// Where the next sentence starts, if the token at `stop` ends one.
std::optional<std::ptrdiff_t> startAfter(TokenView tokens, std::ptrdiff_t stop) {
  if (!tokens[stop].isMark(kSentenceEnds) || isAbbreviated(tokens, stop)) return std::nullopt;
  const auto touches = [&](std::ptrdiff_t at) {
    return tokens[at].span.begin == tokens[at - 1].span.end;
  };
  const bool needsNoSpace = tokens[stop].isMark(U"。") || tokens[stop - 1].isUnspaced;
  const std::u32string_view quotes = needsNoSpace ? U"」』" : kQuotes;
  std::ptrdiff_t next = stop + 1;
  while (tokens[next].isMark(U")]»") || (tokens[next].isMark(quotes) && touches(next))) ++next;
  next = skipBracketedLink(tokens, next);
  const bool isClosingNumber = tokens[next].mayNameSection() && next + 2 >= tokens.size();
  if (tokens[next].isEdge() || tokens[next].letters == Token::Case::Lower || isClosingNumber ||
      tokens[next].isMark(U"→\t") || (touches(next) && !needsNoSpace))
    return std::nullopt;
  return next;
}

}  // namespace

std::vector<Token> tokenize(std::string_view text) {
  std::vector<Token> tokens;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    const auto [code, size] = unicode::first(rest);
    if (code == ' ' || (code != '\t' && unicode::isBlank(code))) {
      at += size;
      continue;
    }
    Token token;
    if (!isLetterOrDigit(code)) {
      token = readMark(rest);
    } else if (code >= 0x80 && !digitOf(code) && unicode::isUnspaced(code)) {
      token = readUnspacedWord(rest);
    } else if (const std::optional<Token> number = readNumber(rest)) {
      token = *number;
    } else {
      token = readWord(rest);
    }
    token.span = {at, at + token.span.end};
    at = token.span.end;
    tokens.push_back(token);
  }
  return tokens;
}

std::string sectionName(std::uint32_t number, std::string_view suffix) {
  if (suffix.empty()) return std::to_string(number);
  std::string name = fmt::format("{}{}{}", kNamePrefix, number, suffix);
  std::ranges::replace(name, '.', '_');
  absl::AsciiStrToLower(&name);
  return name;
}

std::string withPlainSectionNames(std::string_view text) {
  std::string plain;
  while (true) {
    const std::size_t at = text.find(kNamePrefix);
    plain += text.substr(0, at);
    if (at == std::string_view::npos) return plain;
    text.remove_prefix(at + kNamePrefix.size());
    const std::size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    if (digits == 0) plain += kNamePrefix;
    if (digits == 0 || !text.substr(digits).starts_with('_')) continue;
    plain.append(text.substr(0, digits)).append(".");
    text.remove_prefix(digits + 1);
  }
}

std::optional<std::uint32_t> lastNumberIn(std::string_view text) {
  std::optional<std::uint32_t> number;
  for (const Token& token : tokenize(text)) {
    if (token.isNumber()) number = token.value;
  }
  return number;
}

std::vector<TokenView> sentencesOf(const std::vector<Token>& tokens) {
  std::vector<TokenView> sentences;
  std::ptrdiff_t start = 0;
  for (std::ptrdiff_t at = lengthOfListMarker(tokens); at < std::ssize(tokens); ++at) {
    const std::optional<std::ptrdiff_t> next = startAfter(tokens, at);
    if (!next) continue;
    sentences.emplace_back(std::span(tokens).subspan(start, *next - start));
    start = *next;
    at = start - 1;
  }
  if (start < std::ssize(tokens)) sentences.emplace_back(std::span(tokens).subspan(start));
  return sentences;
}

std::ptrdiff_t lengthOfListMarker(TokenView tokens) {
  if (tokens[0].isMark(U"-*+•◦‣·・●○■□▪☐◆◇>→\uF0B7") && !tokens[1].isEdge()) return 1;
  const std::ptrdiff_t at = tokens[0].isMark(U"(") ? 1 : 0;
  const bool isLabel =
      tokens[at].isNumber() || (tokens[at].isWord() && tokens[at].span.size() == 1);
  const bool isClosed = tokens[at + 1].isMark(at == 0 ? U".)" : U")");
  return isLabel && isClosed && !tokens[at + 2].isEdge() ? at + 2 : 0;
}

}  // namespace ff::manuscript
