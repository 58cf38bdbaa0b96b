#pragma once

#include "compiler/tools/operations/Host.h"
#include "runtime/system/Files.h"

namespace ff {

/// A host with the system's threads and its Graphviz.
operations::Host nativeHost(FileReader read = readFile);

}  // namespace ff
