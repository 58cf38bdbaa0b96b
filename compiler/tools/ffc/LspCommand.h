#pragma once

#include "runtime/system/Console.h"

namespace ff {

/// `ffc lsp`: the language server, on standard input and output.
ExitCode runLanguageServer();

}  // namespace ff
