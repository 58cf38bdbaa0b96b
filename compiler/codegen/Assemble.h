#pragma once

#include "compiler/codegen/Ir.h"
#include "compiler/source/Sources.h"
#include "vm/Format_generated.h"

namespace ff::codegen {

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

/// The global slots and the frames together.
std::uint64_t stateSlotsOf(const ir::Program& program);

Assembly assemble(const ir::Program& program, const Sources& sources);

}  // namespace ff::codegen
