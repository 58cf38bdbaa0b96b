#include "compiler/tools/operations/Limits.h"

namespace ff::operations {

analysis::SearchBudget budgetOf(const Limits& limits, const Host& host) {
  const auto shouldContinue = [&host](std::size_t states) {
    host.onProgress({.stage = ProgressReport::Stage::Exploring, .done = states});
    return !host.isCancelled();
  };
  const auto bytes = static_cast<std::size_t>(std::min<std::uint64_t>(limits.bytes, SIZE_MAX));
  return {limits.states, bytes, shouldContinue};
}

}  // namespace ff::operations
