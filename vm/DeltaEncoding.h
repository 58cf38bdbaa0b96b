#pragma once

#include <span>

// The rows of a book's sections and lines rise in small steps. With each row as its difference from
// the one before, they deflate to a tenth of the size, so a web page carries its book that way.
// Both functions leave alone any bytes that are not a well-formed `.ffb`.
namespace ff {

void deltaEncode(std::span<char> book);
void deltaDecode(std::span<char> book);

}  // namespace ff
