#pragma once

#include <functional>

#include "compiler/backend/emit/Assemble.h"
#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Sources.h"
#include "vm/Book.h"

namespace ff::analysis::deep {

/// The results of each stage of an error-free compilation.
struct CompiledBook {
  const Sources& sources;
  const model::Book& model;
  const ir::Program& program;
  const Book& bytecode;
  /// Whether an `[allow]` silences it.
  std::function<bool(const Diagnostic&)> isAllowed = [](const auto& /*any*/) { return false; };
};

/// Maps a book's bytecode back to what the author wrote.
class Origins {
 public:
  explicit Origins(const CompiledBook& book)
      : book_(book), assembly_(backend::assemble(book.program, book.sources)) {}

  const CompiledBook& book() const { return book_; }

  bool isAuthors(SourceRange range) const {
    return book_.sources.fileAt(range.begin).library.empty();
  }
  SourceRange rangeOf(Address address) const { return assembly_.originOf(address); }
  /// Where the statement or choice of an instruction begins. Nothing for library code.
  std::optional<std::uint32_t> offsetOf(Address address) const {
    return isAuthors(rangeOf(address)) ? std::optional(rangeOf(address).begin) : std::nullopt;
  }

  /// The set-up, which is section 0, has that of the first section.
  SourceRange headingOf(Word section) const {
    return book_.model.routineOf(section == 0 ? book_.model.start : section).range;
  }
  /// As a message writes it.
  std::string nameOf(Word section) const {
    return section == 0 ? "the set-up" : "`" + book_.model.routineOf(section).name + "`";
  }

 private:
  const CompiledBook& book_;
  backend::Assembly assembly_;
};

}  // namespace ff::analysis::deep
