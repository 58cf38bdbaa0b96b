#pragma once

#include "runtime/save/JsonText.h"
#include "vm/Book.h"

namespace ff::save {

/// Whether a save or a recording was made with any edition of the book. An id that the author gave
/// settles that. Any other is only a title or a file's name, so the words must agree as well.
bool isOfBook(const Json& saved, const Book& book);

}  // namespace ff::save
