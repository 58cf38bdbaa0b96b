#include "compiler/tools/lsp/workspace/Uri.h"

#include <fmt/core.h>

#include <cctype>

#include "runtime/support/PercentEscapes.h"

namespace ff::lsp {

std::optional<std::filesystem::path> pathOfUri(std::string_view uri) {
  for (const std::string_view start : {"file:///", "file://localhost/", "file:/"}) {
    if (!uri.starts_with(start)) continue;
    const std::string_view path = uri.substr(start.size() - 1);
    if (path.starts_with("//") || path.find('\0') != std::string_view::npos) break;
    return std::filesystem::path(percentDecoded(path)).lexically_normal();
  }
  return std::nullopt;
}

std::string uriOfPath(const std::filesystem::path& path) {
  constexpr std::string_view kPlainSigns = "/-._~";
  std::string uri = "file://";
  for (const char byte : path.native()) {
    const auto code = static_cast<unsigned char>(byte);
    const bool isPlain = (code < 0x80 && std::isalnum(code) != 0) ||
                         kPlainSigns.find(byte) != std::string_view::npos;
    uri += isPlain ? std::string(1, byte) : fmt::format("%{:02X}", code);
  }
  return uri;
}

}  // namespace ff::lsp
