#pragma once

#include "compiler/tools/operations/Host.h"
#include "runtime/system/Interrupt.h"
#include "runtime/system/Progress.h"

namespace ff {

/// The host of one long operation. While it exists, progress shows on a terminal, and Ctrl-C
/// cancels the operation instead of ending the program.
class InterruptibleHost : public operations::Host {
 public:
  InterruptibleHost();

 private:
  std::optional<Interrupt> interrupt_{std::in_place};
  std::optional<Progress> progress_{std::in_place};
};

}  // namespace ff
