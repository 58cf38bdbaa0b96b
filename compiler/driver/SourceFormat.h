#pragma once

#include <cstdint>
#include <optional>

#include "runtime/support/Files.h"

namespace ff {

enum class SourceFormat : std::uint8_t { Book, JsonAdventure, FightScript };

/// By its extension, in any letter case.
inline std::optional<SourceFormat> formatOf(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".ff") return SourceFormat::Book;
  if (extension == ".json") return SourceFormat::JsonAdventure;
  if (extension == ".fight") return SourceFormat::FightScript;
  return std::nullopt;
}

}  // namespace ff
