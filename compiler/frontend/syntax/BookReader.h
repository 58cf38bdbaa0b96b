#pragma once

#include "compiler/frontend/syntax/LineParser.h"

namespace ff {

/// Reads a `.ff` file: parses each line, and nests the results by their indentation.
ast::File readBookFile(Excerpt file, LineParser& parser, Diagnostics& diagnostics);

/// The same, but it leaves the body of each section empty.
ast::File readHeadings(Excerpt file, LineParser& parser, Diagnostics& diagnostics);
/// `section` is the text of one's extent. Nothing if it would make its file damaged.
std::optional<ast::Block> readSectionBody(Excerpt section, LineParser& parser,
                                          Diagnostics& diagnostics);

}  // namespace ff
