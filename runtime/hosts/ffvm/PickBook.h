#pragma once

#include <filesystem>
#include <optional>

#include "runtime/events/View.h"

namespace ff {

/// Lists the books in a folder, or with none in the data folders, and asks which to play. Nothing
/// if there are none, or the reader quits.
std::optional<std::filesystem::path> pickBook(const std::filesystem::path& folder, View& view);

}  // namespace ff
