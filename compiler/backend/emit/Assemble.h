#pragma once

#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/source/Sources.h"
#include "vm/Format_generated.h"

namespace ff::backend {

/// A program with its slots and addresses settled.
struct Assembly {
  /// The code from `address` up to the next entry came from this statement, choice or condition.
  struct CodeOrigin {
    Address address = 0;
    SourceRange range;
  };

  std::vector<std::uint32_t> code;
  std::vector<Word> constants;
  /// By function.
  std::vector<Address> entries;
  std::vector<format::Line> lines;
  std::vector<CodeOrigin> origins;

  SourceRange originOf(Address address) const;
};

Assembly assemble(const ir::Program& program, const Sources& sources);

}  // namespace ff::backend
