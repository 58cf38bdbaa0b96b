#include "test/fuzz/Checks.h"

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <memory>
#include <utility>

#include "runtime/support/Unicode.h"

namespace ff::fuzz {

void require(bool isTrue, std::string_view claim) {
  if (isTrue) return;
  std::cerr << "It should be so, but is not: " << claim << '\n';
  std::abort();
}

void requirePrintable(std::string_view output) {
  require(!unicode::findInvalidByte(output), "the output is UTF-8");
  unsigned char previous = 0;
  for (const unsigned char byte : output) {
    const bool isControl =
        (byte < ' ' && byte != '\n') || byte == 0x7f || (previous == 0xc2 && byte < 0xa0);
    if (isControl) require(false, "the output holds no control code");
    previous = byte;
  }
}

void requirePrintableOutput(const std::function<void()>& show) {
  char* output = nullptr;
  std::size_t size = 0;
  std::FILE* memory = open_memstream(&output, &size);
  std::FILE* realOutput = std::exchange(stdout, memory);
  std::FILE* realError = std::exchange(stderr, memory);
  show();
  stdout = realOutput;
  stderr = realError;
  require(std::fclose(memory) == 0, "the output fits in memory");
  const std::unique_ptr<char, decltype(&std::free)> owner(output, std::free);
  requirePrintable({output, size});
}

}  // namespace ff::fuzz
