#pragma once

#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Sources.h"

namespace ff {

/// The offset of the first byte that is a NUL, or is not UTF-8.
std::optional<std::size_t> findBadByte(std::string_view text);

/// Adds a file to `sources`. Null, after one error at its first bad byte, if it is not UTF-8 text.
const SourceFile* addTextFile(const std::filesystem::path& path, std::string bytes,
                              Sources& sources, Diagnostics& diagnostics);

}  // namespace ff
