#pragma once

#include "compiler/codegen/Ir.h"

namespace ff::analysis {

/// One thing that a function does to the course of play.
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

/// Where play can get to from each function, by jumps and calls. A section that is used as a value
/// counts as a place to go from the function that names it.
class StoryGraph {
 public:
  /// The nodes are the functions, and then `moreSections` whose links the caller adds.
  explicit StoryGraph(const ir::Program& program, std::size_t moreSections = 0);

  void add(ir::FunctionId from, StoryLink link);

  /// All that a value of type `section` can be, some perhaps more than once.
  std::vector<Word> storedSections() const;
  /// By node, and so also by section.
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
