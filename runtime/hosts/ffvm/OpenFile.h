#pragma once

#include <filesystem>

#include "runtime/arena/Entrant.h"

// Each throws FileError, which for a file of another kind names the command that takes it.
namespace ff {

Book openBook(const std::filesystem::path& path);
/// Named after its file.
Entrant openScript(const std::filesystem::path& path);

}  // namespace ff
