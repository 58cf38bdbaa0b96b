#include "compiler/tools/native/Graphviz.h"

#include <fmt/format.h>

#include <chrono>

#include "compiler/publish/map/Svg.h"
#include "compiler/tools/native/ChildProcess.h"
#include "runtime/support/Unicode.h"

namespace ff {
namespace {

using map::LayoutError;

constexpr std::chrono::seconds kMaxLayoutTime{120};

ChildProcess startDot(const TempFile& input, const TempFile& output, const TempFile& errors) {
  try {
    return {{"dot", "-Tsvg"}, input, output, errors};
  } catch (const std::system_error& error) {
    throw LayoutError(
        fmt::format("cannot run Graphviz's `dot`, which lays out the map: {}; install Graphviz, as "
                    "with `sudo apt install graphviz`",
                    error.code().message()));
  }
}

void await(ChildProcess& dot, const operations::CancelCheck& isCancelled) {
  const auto deadline = std::chrono::steady_clock::now() + kMaxLayoutTime;
  do {
    if (isCancelled()) throw LayoutError("the map was stopped before it was drawn");
    if (std::chrono::steady_clock::now() > deadline) {
      throw LayoutError(fmt::format(
          "Graphviz has not laid out the map in {} seconds; export `--to dot`, and lay that out "
          "yourself",
          kMaxLayoutTime.count()));
    }
  } while (!dot.isDone());
}

}  // namespace

std::string runGraphviz(const std::string& graph, const operations::CancelCheck& isCancelled) {
  const TempFile input(graph);
  const TempFile output;
  const TempFile errors;
  ChildProcess dot = startDot(input, output, errors);
  await(dot, isCancelled);

  std::string svg = output.text();
  if (dot.hasSucceeded() && unicode::trimEnd(svg).ends_with("</svg>")) return svg;
  const std::string complaint = errors.text();
  throw LayoutError(fmt::format("Graphviz could not lay out the map: {}",
                                complaint.empty() ? "`dot` stopped without a word"
                                                  : complaint.substr(0, complaint.find('\n'))));
}

}  // namespace ff
