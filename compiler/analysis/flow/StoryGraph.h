#pragma once

#include "compiler/backend/ir/Ir.h"

namespace ff::analysis {

/// One effect that a function has on control flow between sections.
struct StoryLink {
  enum class Kind : std::uint8_t {
    JumpsTo,
    Calls,
    Stores,  ///< It names a section as a value.
    // The rest have no `to`.
    Ends,
    JumpsToValue,
    StoresAnySection,  ///< It takes `here` as a section, which in a procedure may be any.
    ReadsStoredSection,
  };

  Kind kind;
  ir::FunctionId to = 0;
};

void appendLinksOf(const ir::Function& function, std::vector<StoryLink>& links);

/// The graph of jumps and calls between functions. A section that is used as a value counts as a
/// possible destination of the function that names it.
class StoryGraph {
 public:
  /// The nodes are the functions, and then `moreSections` whose links the caller adds.
  explicit StoryGraph(const ir::Program& program, std::size_t moreSections = 0);

  void add(ir::FunctionId from, StoryLink link);

  /// The sections that a value of type `section` can hold. There may be duplicates.
  std::vector<Word> storedSections() const;
  /// Indexed by node. A section's node is its value.
  std::vector<bool> reachedFromStart() const;
  /// A library's `when`, such as death at 0 STAMINA, is not an ending that the author wrote.
  std::vector<bool> leadsToEnding() const;

 private:
  using Edges = std::vector<std::pair<ir::FunctionId, ir::FunctionId>>;

  Edges possibleEdges() const;

  const ir::Program& program_;
  ir::FunctionId nodes_;
  /// Jumps and calls.
  Edges edges_;
  /// From a function to a section that it names as a value.
  Edges mentions_;
  std::vector<ir::FunctionId> endings_;
  std::vector<ir::FunctionId> readersOfStored_;
  std::vector<bool> isLibraryWhen_;
  bool hasComputedJump_ = false;
  bool storesAnySection_ = false;
};

}  // namespace ff::analysis
