#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compiler/frontend/source/Sources.h"

namespace ff {

/// The fingerprints by which GitHub follows a result from one commit to the next. Its upload action
/// works them out too, and warns of any that differs, so the method is not ours to choose.
class LineHashes {
 public:
  explicit LineHashes(const SourceFile& file);

  /// The `primaryLocationLineHash` of a line, counted from 1.
  std::string of(std::uint32_t line) const;

 private:
  struct Line {
    std::uint64_t hash = 0;
    /// Among the file's lines with that hash, from 1.
    std::uint32_t occurrence = 0;
  };

  std::vector<Line> lines_;
};

}  // namespace ff
