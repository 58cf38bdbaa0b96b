#pragma once

#include <filesystem>
#include <optional>

#include "compiler/driver/FileTree.h"
#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/syntax/Ast.h"
#include "compiler/frontend/syntax/Modules.h"

// Finds what a `use` line names, or reports why it cannot be used. `folder` holds the line's file.
namespace ff {

/// Null after an error.
const LibraryModule* findUsedModule(const ast::Name& name, const std::filesystem::path& folder,
                                    const FileTree& tree, Diagnostics& diagnostics);

std::optional<std::filesystem::path> findUsedFile(const ast::Name& name,
                                                  const std::filesystem::path& folder,
                                                  const FileTree& tree, Diagnostics& diagnostics);

}  // namespace ff
