#pragma once

#include <cstdint>
#include <optional>

#include "runtime/support/Unicode.h"
#include "runtime/system/Files.h"

namespace ff {

enum class SourceFormat : std::uint8_t { Book, JsonAdventure, AdventureBook, FightScript };

/// By its extension, or the name `adventure.txt`, in any letter case.
inline std::optional<SourceFormat> formatOf(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".ff") return SourceFormat::Book;
  if (extension == ".json") return SourceFormat::JsonAdventure;
  if (extension == ".fight") return SourceFormat::FightScript;
  if (unicode::folded(path.filename().string()) == "adventure.txt")
    return SourceFormat::AdventureBook;
  return std::nullopt;
}

}  // namespace ff
