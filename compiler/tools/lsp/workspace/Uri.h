#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace ff::lsp {

/// Nothing unless it names a file on this machine.
std::optional<std::filesystem::path> pathOfUri(std::string_view uri);
/// `path` is absolute.
std::string uriOfPath(const std::filesystem::path& path);

}  // namespace ff::lsp
