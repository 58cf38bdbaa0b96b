#pragma once

#include <string>

#include "vm/State.h"

// The run-time errors. They are out of line so that the interpreter's loop stays small.
namespace ff::fault {

[[gnu::cold]] void raise(State& state, std::string_view message);

[[gnu::cold]] void outOfSteps(State& state, Address instruction);
[[gnu::cold]] void overflow(State& state, std::int64_t result);
[[gnu::cold]] void noSuchElement(State& state, Word index, std::size_t length);
[[gnu::cold]] void fullList(State& state, std::size_t capacity);
[[gnu::cold]] void emptyRange(State& state, Word min, Word max);

inline constexpr std::string_view kEndlessLoop =
    "this looks like an endless loop: too many steps have run without reaching a menu";
inline constexpr std::string_view kDivisionByZero = "division by zero";
inline constexpr std::string_view kEmptyList = "there is nothing to pick: the list is empty";
inline constexpr std::string_view kJumpToNone = "this jump leads nowhere: its section is `none`";
inline constexpr std::string_view kAllDisabled =
    "every choice in this menu is disabled, so the reader cannot go on";
inline constexpr std::string_view kMenuTooLong = "a menu can have at most 1,000,000 choices";
inline constexpr std::string_view kTextTooLong = "a text can be at most 1 MiB long";
inline constexpr std::string_view kTooManyTexts = "the game's texts come to more than 16 MiB";
inline constexpr std::string_view kTooMuchInserted =
    "the values inserted in this paragraph or menu come to more than 16 MiB";
inline constexpr std::string_view kTooMuchTold =
    "this looks like an endless loop: more than 256 MiB of text has come without reaching a menu";
/// Only code that the compiler did not make can get here.
inline constexpr std::string_view kBadCode = "the book's code is faulty; compile it again";

}  // namespace ff::fault
