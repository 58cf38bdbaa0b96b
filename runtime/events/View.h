#pragma once

#include <optional>
#include <string>

#include "vm/Machine.h"

namespace ff {

struct Shelf;

/// How a game is shown to a reader, and how they reply.
class View {
 public:
  virtual ~View() = default;

  virtual void showShelf(const Shelf& shelf) = 0;
  virtual void showCover(const Book& book) = 0;

  /// Shows whatever the game's current signal stands for.
  virtual void show(const Machine& game) = 0;
  /// Shows a question once more, after a reply that did not answer it.
  virtual void askAgain(const Machine& game) = 0;
  /// Nothing when the input has ended.
  virtual std::optional<std::string> readReply() = 0;
  /// Shows a reply from a recording, as if it had been typed.
  virtual void showReply(std::string_view reply) = 0;
  /// The game is about to go on from another point, so what was last shown no longer stands.
  virtual void startAfresh() = 0;

  virtual void showSheet(const Machine& game) = 0;
  virtual void showQuit(const Machine& game) = 0;
  /// A word from the program rather than from the book.
  virtual void advise(std::string_view advice) = 0;
};

}  // namespace ff
