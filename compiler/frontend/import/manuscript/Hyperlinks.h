#pragma once

#include <unordered_map>
#include <unordered_set>

#include "compiler/frontend/import/manuscript/Manuscript.h"
#include "compiler/frontend/source/Diagnostics.h"

namespace ff::manuscript {

/// Finds the sections that a book's hyperlinks and cross-references lead to.
class HyperlinkResolver {
 public:
  HyperlinkResolver(const Manuscript& book, Diagnostics& diagnostics);

  /// Makes links of a block's hyperlinks, except those to a place that is no section, such as a
  /// rule or a map.
  void resolve(Block& block) const;

 private:
  std::optional<std::string> targetOf(const Hyperlink& link,
                                      const std::optional<std::string>& shown) const;

  /// By anchor, the name of its section.
  std::unordered_map<std::string, std::string> sections_;
  std::unordered_set<std::string> otherAnchors_;
  Diagnostics& diagnostics_;
};

}  // namespace ff::manuscript
