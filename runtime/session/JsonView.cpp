#include "runtime/session/JsonView.h"

#include <istream>
#include <nlohmann/json.hpp>
#include <ostream>
#include <sstream>

#include "runtime/events/Events.h"
#include "runtime/storage/Shelf.h"
#include "runtime/support/Unicode.h"

namespace ff {

void JsonView::showShelf(const Shelf& shelf) { events_ << shelfEventOf(shelf) << '\n'; }

void JsonView::show(const Machine& game) { events_ << oneLineOf(eventOf(game)) << '\n'; }

std::optional<std::string> JsonView::readReply() {
  events_.flush();
  std::string line;
  return std::getline(answers_, line) ? std::optional(line) : std::nullopt;
}

void JsonView::showQuit(const Machine& game) { events_ << oneLineOf(quitEventOf(game)) << '\n'; }

void JsonView::advise(std::string_view advice) {
  std::istringstream lines{std::string(advice)};
  for (std::string line; std::getline(lines, line);) advice_ << unicode::printable(line) << '\n';
}

}  // namespace ff
