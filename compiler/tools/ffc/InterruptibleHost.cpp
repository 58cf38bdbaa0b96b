#include "compiler/tools/ffc/InterruptibleHost.h"

#include "compiler/tools/native/Graphviz.h"
#include "compiler/tools/native/NativeHost.h"

namespace ff {

InterruptibleHost::InterruptibleHost() : Host(nativeHost()) {
  onProgress = [this](const operations::ProgressReport& report) {
    if (progress_ && progress_->isDue()) progress_->show(report.text(), report.part);
  };
  isCancelled = Interrupt::isRequested;
  // Graphviz reports no progress and leaves no partial result, so Ctrl-C may end the program again.
  layOutGraph = [this](const std::string& dot, const operations::CancelCheck& check) {
    progress_.reset();
    interrupt_.reset();
    return runGraphviz(dot, check);
  };
}

}  // namespace ff
