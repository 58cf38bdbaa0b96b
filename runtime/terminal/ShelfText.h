#pragma once

#include "runtime/game/Shelf.h"
#include "runtime/terminal/Page.h"

namespace ff {

/// The books, numbered from 1.
void printShelf(Page& page, const Shelf& shelf);

}  // namespace ff
