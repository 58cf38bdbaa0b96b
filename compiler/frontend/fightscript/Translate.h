#pragma once

#include "compiler/frontend/fightscript/Rules.h"
#include "compiler/frontend/import/AstBuilder.h"
#include "compiler/frontend/source/Sources.h"

namespace ff::fight {

/// Procedures of the book language, over stdlib/fightscript.ff. The one called `name` takes a
/// `bout`, and gives the script's `Order` for the fighter whose turn it is.
std::vector<ast::Declaration> translateRules(const Rules& rules, const std::string& name,
                                             SourceRange start, const Sources& sources);

/// A parameter's name and its type's.
using Parameter = std::pair<std::string, std::string>;

ast::Declaration procedureAt(SourceRange range, std::string name,
                             const std::vector<Parameter>& parameters, std::string result,
                             ast::Block body);

}  // namespace ff::fight
