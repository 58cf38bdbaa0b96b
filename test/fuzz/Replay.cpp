// Runs a target once on each file that is named, for a build that has no libFuzzer.
#include <iostream>
#include <span>

#include "runtime/system/Files.h"
#include "test/fuzz/Entry.h"
#include "vm/Limits.h"

int main(int argc, char** argv) try {
  LLVMFuzzerInitialize(&argc, &argv);
  for (const char* path : std::span(argv, argc).subspan(2)) {
    const std::string input = ff::readFile(path, ff::kMaxBookBytes).value();
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(input.data()), input.size());
    std::cerr << "Executed " << path << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
