#pragma once

#include "compiler/tools/lsp/features/Query.h"

// Both of these throw a Refusal that gives its reason.
namespace ff::lsp {

/// The name at `offset`, if it is one that the writer may change.
std::optional<SourceRange> findRenamable(const Query& query, std::uint32_t offset);

/// The places to write `newName` at, by file and position. It checks the books as they would then
/// be, and refuses a change that would give any name another meaning.
std::vector<Location> planRename(const Query& query, std::uint32_t offset,
                                 const std::string& newName);

}  // namespace ff::lsp
