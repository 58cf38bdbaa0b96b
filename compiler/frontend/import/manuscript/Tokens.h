#pragma once

#include "compiler/frontend/import/manuscript/Document.h"
#include "compiler/frontend/import/manuscript/Vocabulary.h"

// Prose as words, numbers and marks, and as sentences.
namespace ff::manuscript {

struct Token {
  /// `Edge` stands for what is before the first token and after the last.
  enum class Kind : std::uint8_t { Edge, Word, Number, Mark };
  enum class Case : std::uint8_t { None, Lower, Capital, Upper };

  Kind kind = Kind::Edge;
  Case letters = Case::None;
  /// Whether it is in a script that has no spaces between words.
  bool isUnspaced = false;
  /// A number's value, in the digits of any script. For a mark, the plainest of those like it: `-`
  /// for any dash, `→` for any arrow, `…` for three dots, and a tab for a longer row.
  char32_t value = 0;
  Span span;
  const Meanings* meanings = nullptr;
  /// What follows `value` in a word that may name a section, as `12a`, `12 bis` and `12.1` do.
  std::string_view suffix;

  bool isWord() const { return kind == Kind::Word; }
  bool isNumber() const { return kind == Kind::Number; }
  bool mayNameSection() const { return isNumber() || !suffix.empty(); }
  bool isEdge() const { return kind == Kind::Edge; }
  bool isMark(std::u32string_view marks) const {
    return kind == Kind::Mark && marks.find(value) != std::u32string_view::npos;
  }

  /// Those in which it has any of the roles.
  template <typename... Roles>
  Languages languagesAs(Roles... roles) const {
    return meanings == nullptr ? 0 : (meanings->at(static_cast<std::size_t>(roles)) | ...);
  }
};

/// Tokens in a row. Any index may be asked for.
class TokenView {
 public:
  TokenView(std::span<const Token> tokens) : tokens_(tokens) {}
  TokenView(const std::vector<Token>& tokens) : tokens_(tokens) {}

  const Token& operator[](std::ptrdiff_t index) const {
    static constexpr Token kEdge;
    return index >= 0 && index < size() ? tokens_[index] : kEdge;
  }
  std::ptrdiff_t size() const { return std::ssize(tokens_); }
  auto begin() const { return tokens_.begin(); }
  auto end() const { return tokens_.end(); }
  /// It is not empty.
  Span span() const { return {tokens_.front().span.begin, tokens_.back().span.end}; }

 private:
  std::span<const Token> tokens_;
};

inline constexpr std::u32string_view kSentenceEnds = U".!?…。";
inline constexpr std::u32string_view kQuotes = U"\"'“”„‘’«»「」『』";

/// A figure such as `3.5`, `10:30` or `50%` is a word. The tokens point into the text.
std::vector<Token> tokenize(std::string_view text);

/// The name of a section in the book language: `12`, or with a suffix `section_12a`.
std::string sectionName(std::uint32_t number, std::string_view suffix);
/// With each such name as its author has written it.
std::string withPlainSectionNames(std::string_view text);
std::optional<std::uint32_t> lastNumberIn(std::string_view text);

/// Every token is in one of them.
std::vector<TokenView> sentencesOf(const std::vector<Token>& tokens);

/// How many tokens at the start make a typed bullet, or a label such as `2.` or `b)`.
std::ptrdiff_t lengthOfListMarker(TokenView tokens);

}  // namespace ff::manuscript
