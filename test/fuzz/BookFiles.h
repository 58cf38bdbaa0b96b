#pragma once

#include "compiler/driver/MemoryFiles.h"

namespace ff::fuzz {

/// The main file is the start of the input. Each line `#--- NAME` begins another.
MemoryFiles filesOf(const std::string& mainName, std::string_view input);

}  // namespace ff::fuzz
