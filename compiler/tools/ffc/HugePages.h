#pragma once

#include <filesystem>

namespace ff {

/// If the source is large, asks for huge pages for the heap that compiling it will fill. Faults on
/// small ones cost a fifth of the time. The heap then never shrinks.
void prepareHeapFor(const std::filesystem::path& source);

}  // namespace ff
