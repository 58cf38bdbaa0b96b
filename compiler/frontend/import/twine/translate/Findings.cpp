#include "compiler/frontend/import/twine/translate/Findings.h"

#include <fmt/format.h>

#include "runtime/support/Unicode.h"

namespace ff::twine {
namespace {

/// Its first line, or as much of that as a message has room for.
std::string openingOf(std::string_view source) {
  constexpr int kMaxCharacters = 50;
  std::size_t end = 0;
  for (int count = 0; count < kMaxCharacters && end < source.size() && source[end] != '\n'; ++count)
    end += unicode::first(source.substr(end)).size;
  return std::string(unicode::trim(source.substr(0, end))) + (end < source.size() ? "…" : "");
}

std::string commentKeeping(std::string_view source) {
  return "Not translated:" +
         std::string(source.find('\n') == std::string_view::npos ? " " : "\n").append(source);
}

}  // namespace

std::string Findings::reportUntranslated(Place place, std::string_view why) {
  const std::string_view source = unicode::trim(place.source);
  const std::string_view effect =
      isInSetup ? "so every game starts without it, and may go wrong from its first passage"
                : "so play goes on without it";
  warn(Code::Untranslated, place.range,
       "`{}` is not translated, {}; write it with plainer macros, or by hand after `ffc convert`",
       openingOf(source), why.empty() ? std::string(effect) : "as " + std::string(why));
  return commentKeeping(source);
}

std::string Findings::reportScript(Place place) {
  warn(Code::Untranslated, place.range,
       "the story's JavaScript is not translated or run, so what it sets up is missing from every "
       "game; write that with macros, or by hand after `ffc convert`");
  return commentKeeping(unicode::trim(place.source));
}

void Findings::noteDropped(Place place, const std::string& what) {
  dropped_.insert(what);
  if (!firstDropped_ || place.range.begin < firstDropped_->begin) firstDropped_ = place.range;
}

void Findings::reportDropped() {
  constexpr std::size_t kMaxNamed = 8;
  if (!firstDropped_) return;
  std::vector<std::string> names(dropped_.begin(), dropped_.end());
  if (names.size() > kMaxNamed) {
    names.resize(kMaxNamed);
    names.emplace_back("and others");
  }
  diagnostics_.report(Code::DroppedStyling, *firstDropped_,
                      "styling, sound and timing are left out: {}", fmt::join(names, ", "));
}

}  // namespace ff::twine
