#include "compiler/tools/ffc/InterruptibleHost.h"

#include "compiler/tools/system/SystemHost.h"

namespace ff {

InterruptibleHost::InterruptibleHost() : Host(systemHost()) {
  onProgress = [this](const operations::ProgressReport& report) {
    if (progress_ && progress_->isDue()) progress_->show(report.text(), report.part);
  };
  isCancelled = Interrupt::isRequested;
  // Graphviz reports no progress and leaves no partial result, so Ctrl-C may end the program again.
  layOutGraph = [this, layOut = layOutGraph](const std::string& dot, const auto& check) {
    progress_.reset();
    interrupt_.reset();
    return layOut(dot, check);
  };
}

}  // namespace ff
