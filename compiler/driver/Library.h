#pragma once

#include <map>
#include <optional>
#include <string>

#include "compiler/syntax/Modules.h"

namespace ff {

/// Knows which module declares a name. It parses them all, but only once it is asked.
class LibraryIndex {
 public:
  /// Empty if none does.
  std::string moduleThatDeclares(const std::string& name);

 private:
  std::optional<std::map<std::string, std::string>> modulesByName_;
};

}  // namespace ff
