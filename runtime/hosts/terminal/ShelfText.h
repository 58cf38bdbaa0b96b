#pragma once

#include "runtime/hosts/terminal/TerminalPage.h"
#include "runtime/storage/Shelf.h"

namespace ff {

/// The books, numbered from 1.
void printShelf(TerminalPage& page, const Shelf& shelf);

}  // namespace ff
