#pragma once

#include <map>
#include <string>

#include "compiler/frontend/syntax/Modules.h"

namespace ff {

/// Knows which module declares a name. They are all parsed when a process first asks.
class LibraryIndex {
 public:
  /// Empty if none does.
  std::string moduleThatDeclares(const std::string& name);

 private:
  const std::map<std::string, std::string>* modulesByName_ = nullptr;
};

}  // namespace ff
