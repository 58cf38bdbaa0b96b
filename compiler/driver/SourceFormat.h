#pragma once

#include <cstdint>
#include <optional>

#include "compiler/frontend/import/Importer.h"
#include "runtime/system/Files.h"

namespace ff {

/// `importerFor` tells the imported formats apart.
enum class SourceFormat : std::uint8_t { Book, FightScript, Imported };

/// By the file's name, in any letter case.
inline std::optional<SourceFormat> formatOf(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".ff") return SourceFormat::Book;
  if (extension == ".fight") return SourceFormat::FightScript;
  if (importerFor(path) != nullptr) return SourceFormat::Imported;
  return std::nullopt;
}

/// Whether it is a `.ff` or a `.fight` file, which Turnto's tools can edit.
inline bool isInOwnLanguage(const std::filesystem::path& path) {
  return formatOf(path).value_or(SourceFormat::Imported) != SourceFormat::Imported;
}

}  // namespace ff
