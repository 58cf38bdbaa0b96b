#include "compiler/tools/operations/ProgressReport.h"

#include <fmt/format.h>

namespace ff::operations {

std::string ProgressReport::text() const {
  switch (stage) {
    case Stage::Exploring: return fmt::format("exploring: {} states", fmt::group_digits(done));
    case Stage::Solving: return "working out the chances";
    case Stage::Playing: break;
  }
  return fmt::format("{} of {} games", fmt::group_digits(done), fmt::group_digits(total));
}

}  // namespace ff::operations
