#include "compiler/backend/ir/Ir.h"

#include <algorithm>

namespace ff::ir {

std::uint64_t stateSlotsOf(const Program& program) {
  std::uint64_t ownFrames = 0;
  std::uint64_t sectionFrame = 0;
  for (const Function& function : program.functions) {
    if (function.isSection()) {
      sectionFrame = std::max(sectionFrame, function.frameSlots);
    } else {
      ownFrames += function.frameSlots;
    }
  }
  return program.layout.slots + ownFrames + sectionFrame;
}

}  // namespace ff::ir
