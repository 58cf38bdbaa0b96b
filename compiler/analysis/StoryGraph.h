#pragma once

#include "compiler/codegen/Ir.h"

namespace ff::analysis {

/// Where play can get to from each function, by jumps and calls. A section that is used as a value
/// counts as a place to go from the function that names it.
class StoryGraph {
 public:
  explicit StoryGraph(const ir::Program& program);

  /// All that a value of type `section` can be, some perhaps more than once.
  std::vector<Word> storedSections() const;
  /// By function, and so also by section.
  std::vector<bool> reachedFromStart() const;
  /// A library's `when`, such as death at 0 STAMINA, is not an ending that the author wrote.
  std::vector<bool> leadsToEnding() const;

 private:
  using Edge = std::pair<ir::FunctionId, ir::FunctionId>;

  void add(ir::FunctionId from, const ir::Instruction& instruction);

  const ir::Program& program_;
  /// Jumps and calls.
  std::vector<Edge> edges_;
  /// From a function to a section that it names as a value.
  std::vector<Edge> mentions_;
  std::vector<ir::FunctionId> endings_;
  bool hasComputedJump_ = false;
  /// A procedure takes `here` as a section, which may then be any.
  bool storesAnySection_ = false;
};

}  // namespace ff::analysis
