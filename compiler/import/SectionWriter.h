#pragma once

#include "compiler/import/Vocabulary.h"

namespace ff::adventure {

/// Writes a section as statements that call on `classic`.
ast::Section writeSection(const Section& section, Vocabulary& vocabulary);

}  // namespace ff::adventure
