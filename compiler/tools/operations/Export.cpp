#include "compiler/tools/operations/Export.h"

#include "compiler/tools/operations/Playtest.h"

namespace ff::operations {

std::optional<std::string> exportBook(const Compilation& book, const ExportRequest& request,
                                      const Host& host) {
  const Exporter& exporter = exporterNamed(request.format);
  book.refuseScript();
  if (!exporter.isMap || request.shading) requirePlayable(book);

  // The tally points into the bytecode.
  std::optional<Book> bytecode;
  std::optional<playtest::Tally> tally;
  map::DrawOptions drawing = request.drawing;
  if (request.shading) {
    tally = playGames(bytecode.emplace(book.playable()), *request.shading, host);
    drawing.playtest = &*tally;
  }
  if (host.isCancelled()) return std::nullopt;

  const map::Layout layOut = [&](const std::string& dot) {
    if (!host.layOutGraph) throw map::LayoutError("there is no Graphviz here to lay out the map");
    return host.layOutGraph(dot, host.isCancelled);
  };
  try {
    return exporter.write({book, host.read, request.language, drawing, layOut});
  } catch (const map::LayoutError&) {
    if (host.isCancelled()) return std::nullopt;
    throw;
  }
}

}  // namespace ff::operations
