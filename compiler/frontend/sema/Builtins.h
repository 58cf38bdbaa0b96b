#pragma once

#include <string_view>
#include <vector>

namespace ff {

struct BuiltinSignature {
  std::string_view name;
  std::vector<std::string_view> parameters;
  std::string_view example;
};

/// The built-in procedures that every book has.
std::vector<BuiltinSignature> builtinSignatures();

}  // namespace ff
