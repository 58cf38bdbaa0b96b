#pragma once

#include "compiler/tools/operations/Host.h"
#include "runtime/system/Files.h"

namespace ff {

/// A host with what threads the system has, and its Graphviz and Typst. ../native/ and ../wasm/
/// each define it.
operations::Host systemHost(FileReader read = readFile);

}  // namespace ff
