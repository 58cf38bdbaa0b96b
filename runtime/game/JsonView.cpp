#include "runtime/game/JsonView.h"

#include <istream>
#include <nlohmann/json.hpp>
#include <ostream>

#include "runtime/game/Events.h"

namespace ff {

void JsonView::show(const Machine& game) { events_ << oneLineOf(eventOf(game)) << '\n'; }

std::optional<std::string> JsonView::readReply(const Machine& /*game*/) {
  events_.flush();
  std::string line;
  return std::getline(answers_, line) ? std::optional(line) : std::nullopt;
}

void JsonView::showQuit(const Machine& game) { events_ << oneLineOf(quitEventOf(game)) << '\n'; }

void JsonView::advise(std::string_view advice) { advice_ << advice << '\n'; }

}  // namespace ff
