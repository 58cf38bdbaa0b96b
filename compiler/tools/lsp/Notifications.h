#pragma once

#include "compiler/tools/lsp/Service.h"
#include "compiler/tools/lsp/Wire.h"

namespace ff::lsp {

/// Follows a change to the client's files. It ignores a method that it does not know.
void handleNotification(Service& service, std::string_view method, const Json& params);

}  // namespace ff::lsp
