#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

// The words by which gamebooks send the reader on and state their rules, in each bundled language.
namespace ff::manuscript {

/// What a word can do. The examples are English.
enum class Role : std::uint8_t {
  // A link is a verb, then any of the next four, then a number.
  Turn,     ///< A verb that is hardly used for anything else: "turn".
  Go,       ///< "go", "return".
  Resume,   ///< A verb that may take `At`: "continue".
  Goto,     ///< A verb that needs no preposition.
  To,       ///< "to".
  At,       ///< "at", "with".
  Section,  ///< "section", "paragraph".
  Filler,   ///< "back", "the".
  Trailer,  ///< A verb that comes after the number, as in German and Japanese.

  // What can stand for a link's number.
  Next,  ///< "next".
  Epilogue,

  // What can follow a link's number, and shows that it counts nothing.
  Or,
  If,
  Follower,  ///< "and", "now".

  // What makes a number no link.
  Score,    ///< "stamina".
  Goods,    ///< "gold".
  Unit,     ///< "miles".
  From,     ///< "from", "count".
  Change,   ///< "restore".
  Perfect,  ///< Makes a past tense of a `Resume` verb: "have".

  // Rules and puzzles.
  Have,  ///< Makes an "if" a rule: "have", "lucky".
  Dice,
  Result,      ///< "number", "total".
  Arithmetic,  ///< "add".
  Back,        ///< "return".
  Marked,      ///< "marked", of the reader's place.

  Abbreviation,  ///< Its full stop ends no sentence.
  Chapter,       ///< Stands before a section's number in a heading, as a `Section` word does.
  By,            ///< Stands before the author's name.
  Example,
};
inline constexpr std::size_t kRoleCount = static_cast<std::size_t>(Role::Example) + 1;

struct Language {
  std::string_view tag;
  // What a converted book says where its manuscript has no words.
  std::string_view theEnd;
  std::string_view askForNumber;
  std::string_view picture;
  /// Phrases that say the story is over, folded, with `|` between.
  std::string_view endings;
  /// For each role in order, its words, with spaces between.
  std::array<std::string_view, kRoleCount> words;
};

/// English is the first.
std::span<const Language> languages();

/// One bit for each of `languages()`.
using Languages = std::uint16_t;
inline constexpr Languages kEnglish = 1;
inline constexpr Languages kAnyLanguage = 0xFFFF;

/// For each role, the languages in which a word has it.
using Meanings = std::array<Languages, kRoleCount>;

/// In any letter case. Null for a word with no role.
const Meanings* meaningsOf(std::string_view word);

}  // namespace ff::manuscript
