#pragma once

#include "compiler/frontend/import/SharedSymbols.h"

namespace ff::adventure {

/// Writes a section as statements that call on `classic`.
ast::Section writeSection(const Section& section, SharedSymbols& symbols);

}  // namespace ff::adventure
