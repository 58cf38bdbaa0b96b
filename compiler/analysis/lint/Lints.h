#pragma once

#include "compiler/analysis/flow/StoryGraph.h"
#include "compiler/backend/ir/Ir.h"
#include "compiler/frontend/source/Diagnostics.h"
#include "compiler/frontend/source/Phrasing.h"

namespace ff {

/// What an expression does with an item that it names.
enum class ItemUse : std::uint8_t { None, Tests, MayGive };

ItemUse itemUseOf(const model::Expr& expr, const model::Expr* parent);

/// Reports the problems that show in a book's structure, without playing it. Every branch counts as
/// possible, so whatever is called unreachable really is.
class Linter {
 public:
  /// The program must not be empty. Every argument but the graph must outlive the linter.
  Linter(const model::Book& book, const ir::Program& program, const analysis::StoryGraph& graph,
         const Phrasing& phrasing, Diagnostics& diagnostics);

  /// `itemsGivenElsewhere` are the items that may be given by sections left out of a partial book.
  void lintBook(std::span<const std::uint32_t> itemsGivenElsewhere = {});
  /// Reports a node of the graph that cannot be reached, or that cannot reach an ending. `lintBook`
  /// calls this for each of the book's own sections.
  void lintReach(analysis::StoryGraph::Node node, const std::string& name, SourceRange range);

 private:
  void reportDeadEnd(Word section, SourceRange last);
  void lintProcedures();
  void lintItems(std::span<const std::uint32_t> givenElsewhere);

  const model::Book& book_;
  const ir::Program& program_;
  const Phrasing& phrasing_;
  Diagnostics& diagnostics_;
  /// False if errors have left holes in the book. Lints that say "never" then stay silent.
  bool isWhole_;
  std::vector<bool> isReached_;
  std::vector<bool> canEnd_;
};

}  // namespace ff
