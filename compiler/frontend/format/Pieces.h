#pragma once

#include <span>

#include "compiler/frontend/syntax/Ast.h"

// Prose on its way to being source, in pieces between which an escape or a line's end could go.
namespace ff::prose {

struct Piece {
  /// One character of the text, or else markup: an insert, or the asterisks of emphasis.
  std::string text;
  bool isMarkup = false;
  bool isEscaped = false;

  /// Whether it is that character, with no backslash before it.
  bool isBare(char character) const {
    return !isMarkup && !isEscaped && text.size() == 1 && text.front() == character;
  }
  bool isBlank() const;
  int width() const;
};

using Pieces = std::span<Piece>;

std::vector<Piece> piecesOf(const ast::Text& text);

/// Turns a blank at the start or the end into an insert, since the reader would drop it.
void protectFront(Pieces pieces);
void protectBack(Pieces pieces);
/// Turns one character into an insert of itself.
void protect(Piece& piece);

/// Escapes the braces, backslashes and asterisks that would act. It comes after all protecting.
void escapeMarkup(Pieces pieces);
/// Escapes the first character. Asterisks go as a run, lest the rest of them mark emphasis.
void escapeFront(Pieces pieces);

std::string sourceOf(Pieces pieces);

}  // namespace ff::prose
