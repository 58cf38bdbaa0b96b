#pragma once

#include "compiler/publish/exporters/Exporter.h"
#include "compiler/tools/operations/Check.h"

namespace ff::operations {

struct ExportRequest {
  /// The name of one of `exporters()`.
  std::string format;
  /// The book's, as a BCP 47 tag.
  std::string language = "en";

  // For a map.
  map::DrawOptions drawing;
  /// The random games that shade it.
  std::optional<playtest::Options> shading;
};

/// The bytes of the file. Nothing if it was cancelled, since a map that is shaded by only some of
/// the games would look like a whole one.
std::optional<std::string> exportBook(const Compilation& book, const ExportRequest& request,
                                      const Host& host);

}  // namespace ff::operations
