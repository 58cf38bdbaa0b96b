#pragma once

#include "compiler/tools/operations/Host.h"

namespace ff {

/// Has Graphviz's `dot` lay a map out as SVG. Throws map::LayoutError if it is missing, fails,
/// takes too long or is cancelled. Several threads may call it at once.
std::string runGraphviz(const std::string& graph, const operations::CancelCheck& isCancelled);

}  // namespace ff
