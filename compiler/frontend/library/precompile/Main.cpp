// The build runs this. It prints a row FF_MODULE(name, bytes) for each module's parsed
// declarations.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/frontend/syntax/AstEncoding.h"
#include "compiler/frontend/syntax/BookReader.h"
#include "compiler/frontend/syntax/Modules.h"

int main() {
  constexpr std::uint32_t kOffset = 1;
  ff::LineParser parser;
  bool hasFaults = false;
  for (const ff::LibraryModule& module : ff::libraryModules()) {
    ff::Diagnostics faults;
    const ff::ast::File file = ff::readBookFile({module.text, kOffset}, parser, faults);
    for (const ff::Diagnostic& fault : faults.all()) {
      const auto line =
          std::ranges::count(module.text.substr(0, fault.range.begin - kOffset), '\n');
      fmt::print(stderr, "stdlib/{}.ff:{}: {}\n", module.name, line + 1, fault.message);
      hasFaults = true;
    }
    fmt::print(R"(FF_MODULE("{}", ")", module.name);
    for (const char byte : ff::encodeDeclarations(file.declarations, kOffset))
      fmt::print("\\x{:02x}", static_cast<std::uint8_t>(byte));
    fmt::print("\")\n");
  }
  fmt::print("#undef FF_MODULE\n");
  return hasFaults ? 1 : 0;
}
