#pragma once

#include <cstddef>
#include <cstdint>

// What libFuzzer calls. Without libFuzzer, Replay.cpp does.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
/// Picks the target that the first argument names, as in `--target=book`.
int LLVMFuzzerInitialize(const int* argc, char*** argv);
int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);
}
// NOLINTEND(readability-identifier-naming)
