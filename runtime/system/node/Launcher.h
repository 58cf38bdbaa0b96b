#pragma once

#include <emscripten/val.h>

namespace ff {

/// What a WebAssembly program asks of the script that started it. Its methods are in
/// compiler/tools/node/program/Program.ts.
inline emscripten::val launcher() { return emscripten::val::module_property("launcher"); }

}  // namespace ff
