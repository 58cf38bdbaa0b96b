#pragma once

#include "compiler/source/Diagnostics.h"
#include "compiler/source/Sources.h"

namespace ff {

/// Adds a file to `sources`. Null, after one error that names the likely cause, if its bytes are
/// not UTF-8 text.
const SourceFile* addTextFile(const std::filesystem::path& path, std::string bytes,
                              Sources& sources, Diagnostics& diagnostics);

}  // namespace ff
