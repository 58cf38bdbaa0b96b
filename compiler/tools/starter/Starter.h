#pragma once

#include <string>
#include <string_view>

// What a new book starts from.
namespace ff {

/// Whether it is one line of UTF-8 text.
bool isFitTitle(std::string_view title);

/// A random text for `~ id`, which no other book has.
std::string newBookId();

/// A small, whole book that explains itself, with a new id.
std::string starterBook(std::string_view title);
/// Has GitHub Actions check the book.
std::string starterWorkflow();

}  // namespace ff
