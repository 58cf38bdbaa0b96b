#pragma once

#include "compiler/tools/lsp/Service.h"
#include "compiler/tools/lsp/Wire.h"

namespace ff::lsp {

/// Answers `initialize`.
Json initialize(Service& service, const Json& params);

/// The request that asks the client to report changes to files.
std::string requestToWatchFiles();

}  // namespace ff::lsp
