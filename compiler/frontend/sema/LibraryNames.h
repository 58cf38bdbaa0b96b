#pragma once

#include "compiler/frontend/sema/Context.h"

// What happens when the book declares a name that a library has too.
namespace ff::sema {

/// The library's symbol of the same name, for a symbol of the book's that is no override. Null if
/// there is none.
Symbol* findShadowed(Context& context, const Symbol& symbol);

/// Whether a library's code would work with a value of either type.
bool areInterchangeable(const model::Types& types, model::TypeId a, model::TypeId b);

/// Reports a declaration that seems meant to change a library, and does not. It needs to know
/// whether the book uses the symbol. True if it has reported.
bool reportShadowing(Context& context, const Symbol& symbol);

}  // namespace ff::sema
