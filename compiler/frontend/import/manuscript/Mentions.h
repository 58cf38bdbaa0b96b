#pragma once

#include "compiler/frontend/import/manuscript/Phrases.h"

// The numbers in a paragraph that may be links, as far as the paragraph alone can tell.
namespace ff::manuscript {

inline constexpr std::uint32_t kFirstYear = 1'000;
inline constexpr std::uint32_t kLastYear = 2'100;

struct Mention {
  /// From the surest to the least sure. `findLinks` weighs them against the rest of the book.
  enum class Cue : std::uint8_t {
    Phrase,    ///< "turn to 12", "→ 12".
    Likely,    ///< "(12)", or a number that closes a listed choice.
    Loose,     ///< "the road leads to 12".
    Doubtful,  ///< "use your LUCK (12)".
    Bare,      ///< Any other number that ends a clause.
  };

  Cue cue = Cue::Bare;
  std::uint32_t number = 0;
  /// As in `12a`.
  std::string suffix;
  Span span;
  /// The word or mark before it.
  std::string lead;
  /// It ends its line, and a list marker or a separator makes that line look like a choice.
  bool closesLine = false;
  /// Its line might as well be part of an inventory, as "Ropes: 2" is.
  bool isTerse = false;

  std::string target() const { return sectionName(number, suffix); }
};

struct Sentence {
  Span span;
  bool asksForNumber = false;
  /// It speaks of going back.
  bool leadsBack = false;
  /// As in "the place that you marked".
  bool speaksOfMark = false;
  bool looksLikeRule = false;
  bool isConditional = false;
  /// It has no words but those of a link, as "Turn to 12." has.
  bool isOnlyLink = false;
  /// It quotes something, or gives an example.
  bool isExample = false;
  std::optional<Pointer> pointer;
};

struct Reading {
  /// Without a typed bullet.
  std::vector<Sentence> sentences;
  std::vector<Mention> mentions;
  bool isListItem = false;
  /// It is a line such as "SKILL 7 STAMINA 9" or "Gold: 12".
  bool givesScores = false;
  /// It is a line such as "You are carrying:" or "Rope: 4 gold".
  bool speaksOfGoods = false;
};

Reading readParagraph(const Paragraph& paragraph, Languages spoken);

}  // namespace ff::manuscript
