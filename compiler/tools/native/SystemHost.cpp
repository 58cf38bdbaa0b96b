#include "compiler/tools/system/SystemHost.h"

#include "compiler/tools/native/Graphviz.h"
#include "compiler/tools/native/Typesetter.h"

namespace ff {

operations::Host systemHost(FileReader read) {
  const auto startThread = [](std::function<void()> work) {
    return std::async(std::launch::async, std::move(work));
  };
  return {.read = std::move(read),
          .startThread = startThread,
          .layOutGraph = runGraphviz,
          .typeset = runTypst};
}

}  // namespace ff
