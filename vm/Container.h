#pragma once

#include <string_view>

#include "vm/Format_generated.h"

// A FlatBuffer can point to the same bytes any number of times, and so stand for far more than it
// holds. The compiler never makes such a file, and these keep one from costing more than its size.
namespace ff {

/// Whether every table, vector and string of a book lies inside the buffer.
bool isWellFormed(std::string_view flatBuffer);

/// The lengths of all names, labels and texts of a well-formed book, each as often as it is listed.
std::uint64_t listedBytesOf(const format::Book& book);

}  // namespace ff
