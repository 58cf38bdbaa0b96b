#pragma once

#include <span>

#include "compiler/source/Diagnostics.h"
#include "compiler/syntax/Ast.h"
#include "compiler/syntax/antlr/LineLexer.h"

// Turns a failed parse into the author's terms.
namespace ff {

struct FailedLine {
  LineRule rule;
  Excerpt line;
  /// They end with the end of the line, unless a limit stopped the lexer.
  std::span<antlr4::Token* const> tokens;
};

/// `culprit` indexes the token at which the parser gave up.
Diagnostic explainFailure(const FailedLine& failed, std::size_t culprit);

std::vector<ast::Name> guessDeclaredNames(const FailedLine& failed);

}  // namespace ff
