#pragma once

#include <string>

#include "vm/Book.h"

namespace ff {

/// A book's code, one instruction a line, with names for its sections and variables.
std::string disassemble(const Book& book);

}  // namespace ff
