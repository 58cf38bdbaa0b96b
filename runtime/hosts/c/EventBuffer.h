#pragma once

#include <string>
#include <vector>

#include "runtime/hosts/c/Text.h"
#include "vm/Machine.h"

namespace ff::api {

/// A game's latest signal in the API's structs. They point into the game, and use the same memory
/// from one event to the next.
class EventBuffer {
 public:
  EventBuffer();

  const turnto_event& show(const Machine& game);
  /// For an error that is not the book's. The message must last until the next event.
  const turnto_event& showFailure(std::string_view message);

  const turnto_choice* choiceAt(std::size_t index) const {
    return index < openChoices_ ? &choices_[index] : nullptr;
  }
  const turnto_figure* figureAt(std::size_t index) const {
    return index < figures_.size() ? &figures_[index] : nullptr;
  }
  void closeMenu() { openChoices_ = 0; }

 private:
  void showParagraph(const Narration& narration);
  void showRoll(const Roll& roll);
  void showMenu(const Machine& game);
  void showPrompt(const Machine& game);
  void addMarkup(const RichText& text, std::size_t choice);

  turnto_event event_{};
  /// The one that the event names.
  const format::Section* section_ = nullptr;
  std::vector<turnto_choice> choices_;
  std::size_t openChoices_ = 0;
  std::vector<turnto_span> spans_;
  std::vector<turnto_figure> figures_;
  /// Most rolls are of the same dice as the last, and need not be written out again.
  Roll lastRoll_;
  std::string notation_;
};

}  // namespace ff::api
