#pragma once

#include "compiler/frontend/import/manuscript/Tokens.h"

// What the words of one sentence say. `spoken` are the languages of the book.
namespace ff::manuscript {

/// The languages in which the words before `at` send the reader to a number that stands there.
Languages languagesOfPhraseBefore(TokenView sentence, std::ptrdiff_t at);

/// Whether the words around the number at `at` send the reader there, as "turn to 12" does and "go
/// to 12 shops" does not.
bool isLinkPhrase(TokenView sentence, std::ptrdiff_t at, Languages spoken);

/// Whether it sends the reader to a number that it does not give.
bool asksForNumber(TokenView sentence, Languages spoken);

/// Words that send the reader to a section without giving its number.
struct Pointer {
  enum class Target : std::uint8_t { Next, Epilogue };

  Target target = Target::Next;
  Span span;
};

/// As in "go on to the next page" and "turn to the epilogue".
std::optional<Pointer> findPointer(TokenView sentence, Languages spoken);
/// Whether it seems to hold a fight, a roll, a condition or a change of scores.
bool looksLikeRule(TokenView sentence, Languages spoken);

/// Whether it is "The End", or says that the adventure is over.
bool saysStoryEnds(std::string_view text, Languages spoken);

/// The languages of a book, going by its words. The main one is an index into `languages()`.
struct Spoken {
  std::size_t main = 0;
  Languages all = kEnglish;
  /// Whether it has link phrases in the main one. Otherwise that is only the nearest.
  bool isSure = false;
};

Spoken languagesOf(std::span<const Paragraph> paragraphs);

}  // namespace ff::manuscript
