#pragma once

#include <memory>

#include "compiler/tools/studio/http/Http.h"

namespace ff::studio {

/// The HTTP library brings OpenSSL with it, whose loading would double the time that any `ffc`
/// command takes to start. So ffc carries http/ as a module, and this loads it.
std::unique_ptr<Listener> loadListener();

}  // namespace ff::studio
