#pragma once

#include <gtest/gtest.h>

#include <random>

#include "compiler/driver/Compilation.h"
#include "runtime/events/Events.h"
#include "runtime/save/Playthrough.h"

namespace ff::test {

using Transcript = std::vector<std::string>;

/// Nothing if it has errors.
std::optional<Book> compileSource(const std::string& source);
/// `prefix` goes before the first line of the main file.
Book compileExample(const std::string& path, const std::string& prefix = "");

/// Moves every variable, item and instruction of a book.
inline constexpr const char* kEdit =
    "~ stat ADDED = 1d6\n~ item added_item\n~ var added_list: list(int, 3)\n"
    "~ setup\n    ~ give(added_item)\n    ~ take(added_item)\n    ~ add(added_list, ADDED)\n";

/// The events up to the next question or the end.
Transcript runSegment(Playthrough& game);
bool isAsking(const Playthrough& game);
Reply randomReply(const Machine& question, std::mt19937& random);

/// Throws if the save is refused.
Playthrough resumed(const Book& book, const std::string& save);

}  // namespace ff::test
