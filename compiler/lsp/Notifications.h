#pragma once

#include "compiler/lsp/Service.h"
#include "compiler/lsp/Wire.h"

namespace ff::lsp {

/// Follows a change to the client's files. It ignores a method that it does not know.
void handleNotification(Service& service, std::string_view method, const Json& params);

}  // namespace ff::lsp
