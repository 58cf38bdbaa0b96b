#pragma once

#include "compiler/lsp/Service.h"
#include "compiler/lsp/Wire.h"

namespace ff::lsp {

/// Answers `initialize`.
Json initialize(Service& service, const Json& params);

/// The request that asks the client to report changes to files.
std::string requestToWatchFiles();

}  // namespace ff::lsp
