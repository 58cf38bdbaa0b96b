#include "compiler/tools/system/SystemHost.h"

#include <emscripten/val.h>

#include "compiler/publish/map/Svg.h"
#include "runtime/system/node/Bytes.h"

namespace ff {
namespace {

using emscripten::val;

/// Calls one of the `Tools` of Tools.ts, which gives an `Outcome` here.
template <typename Error, typename... Arguments>
std::string runTool(const char* name, const Arguments&... arguments) {
  const auto outcome = val::module_property("tools").call<val>(name, arguments...);
  if (const val error = outcome["error"]; error.isString()) throw Error(error.as<std::string>());
  return outcome["result"].template as<std::string>();
}

std::string layOutGraph(const std::string& dot, const operations::CancelCheck& /*isCancelled*/) {
  return runTool<map::LayoutError>("layOutGraph", dot);
}

std::string typeset(const typst::Project& project, const operations::CancelCheck& /*isCancelled*/) {
  const std::string main = "pages.typ";
  val files = val::global("Map").new_();
  const auto add = [&](const std::string& name, const std::string& bytes) {
    files.call<void>("set", name, uint8ArrayOf(bytes));
  };
  for (const auto& [name, bytes] : project.files) add(name, bytes);
  add(main, project.source);
  return runTool<typst::TypesetError>("typeset", files, main);
}

}  // namespace

operations::Host systemHost(FileReader read) {
  return {.read = std::move(read), .layOutGraph = layOutGraph, .typeset = typeset};
}

}  // namespace ff
