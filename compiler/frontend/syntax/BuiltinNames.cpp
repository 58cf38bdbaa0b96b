#include "compiler/frontend/syntax/BuiltinNames.h"

#include <fmt/format.h>

#include <algorithm>

namespace ff {

std::string Builtin::signature() const {
  return fmt::format("{}({})", name, fmt::join(parameters, ", "));
}

const std::vector<Builtin>& builtinProcedures() {
  static const std::vector<Builtin> kAll = {
#define FF_BUILTIN(id, name, required, example, purpose, ...) \
  {Builtin::Id::id, name, required, example, purpose, {__VA_ARGS__}},
#include "compiler/frontend/syntax/Builtins.def"
#undef FF_BUILTIN
  };
  return kAll;
}

const Builtin* findBuiltin(std::string_view name) {
  const std::vector<Builtin>& all = builtinProcedures();
  const auto found = std::ranges::find(all, name, &Builtin::name);
  return found != all.end() ? &*found : nullptr;
}

bool isBuiltIn(std::string_view name) {
  return findBuiltin(name) != nullptr || std::ranges::count(kBuiltinValues, name) > 0 ||
         std::ranges::count(kBuiltinTypes, name) > 0;
}

}  // namespace ff
