#pragma once

#include "compiler/tools/operations/Check.h"

namespace ff::operations {

struct ConvertRequest {
  /// An imported book's main file or folder.
  std::filesystem::path source;
};

struct ConvertResult {
  /// With its diagnostics. A dangling exit is only a warning.
  Compilation original;
  /// The `.ff` source, unless the original has errors.
  std::optional<std::string> text;
};

/// Throws FileError if the source cannot be read, or needs no converting.
ConvertResult convert(const ConvertRequest& request, const Host& host);

}  // namespace ff::operations
