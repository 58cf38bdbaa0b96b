#pragma once

#include "runtime/game/Shelf.h"
#include "runtime/terminal/TerminalPage.h"

namespace ff {

/// The books, numbered from 1.
void printShelf(TerminalPage& page, const Shelf& shelf);

}  // namespace ff
