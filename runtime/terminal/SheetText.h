#pragma once

#include <map>
#include <string>

#include "runtime/game/Sheet.h"
#include "runtime/terminal/Page.h"

namespace ff {

/// The whole sheet: stats by group, and then what is carried.
void printSheet(Page& page, const Sheet& sheet);

/// Keeps the reader up to date between menus, without repeating itself.
class StatusLine {
 public:
  /// Prints the stats if any has changed since the last call, and what was gained and lost.
  void printChanges(Page& page, const Sheet& sheet);

 private:
  struct Seen {
    std::string shown;
    Word number = 0;
  };

  Styled changedStats(const Sheet& sheet);
  Styled changedHoldings(const Sheet& sheet);

  // Both by name.
  std::map<std::string_view, Seen> stats_;
  std::map<std::string_view, Sheet::Holding> holdings_;
};

}  // namespace ff
