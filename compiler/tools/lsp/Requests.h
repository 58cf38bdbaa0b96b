#pragma once

#include "compiler/tools/lsp/Service.h"
#include "compiler/tools/lsp/Wire.h"

namespace ff::lsp {

/// The result of a request for one of the language's features. It throws to refuse.
Json answer(Service& service, std::string_view method, const Json& params);

}  // namespace ff::lsp
