#pragma once

#include "compiler/frontend/syntax/LineParser.h"

namespace ff {

/// Reads a `.ff` file: parses each line, and nests the results by their indentation.
ast::File readBookFile(Excerpt file, LineParser& parser, Diagnostics& diagnostics);

}  // namespace ff
