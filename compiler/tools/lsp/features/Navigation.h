#pragma once

#include "compiler/tools/lsp/features/Query.h"

namespace ff::lsp {

/// Where the name at `offset` is declared, or the start of the file that a `use` there names. From
/// an override's own name, it leads to the library's declaration.
std::optional<Location> findDefinition(const Query& query, std::uint32_t offset);

struct Reference {
  Location location;
  bool isDeclaration = false;
};

/// In every book that has the name's declaration, by file and position.
std::vector<Reference> findReferences(const Query& query, std::uint32_t offset);

/// The sections whose text holds any of the names, and so might mention it.
Focus focusOnNames(std::vector<std::string> names);

}  // namespace ff::lsp
