#include "runtime/system/Progress.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/support/Unicode.h"
#include "runtime/system/Console.h"

namespace ff {
namespace {

constexpr std::chrono::milliseconds kInterval(100);
constexpr int kBarColumns = 24;
constexpr const char* kEraseLine = "\r\x1b[K";

std::string barOf(double fraction) {
  fraction = std::clamp(fraction, 0.0, 1.0);
  const auto filled = static_cast<int>(fraction * kBarColumns);
  return fmt::format("{:█<{}}{:░<{}} {:3}% ", "", filled, "", kBarColumns - filled,
                     static_cast<int>(fraction * 100));
}

/// A line that wrapped could not be erased.
std::string_view cutToFit(std::string_view line, int columns) {
  std::size_t size = 0;
  while (size < line.size()) {
    const unicode::Grapheme next = unicode::firstGrapheme(line.substr(size));
    columns -= next.width;
    if (columns <= 0) break;
    size += next.size;
  }
  return line.substr(0, size);
}

}  // namespace

Progress::Progress(std::FILE* stream) : stream_(stream), isWanted_(isTerminal(stream)) {}

Progress::~Progress() {
  if (!isDrawn_) return;
  std::fputs(kEraseLine, stream_);
  std::fflush(stream_);
}

bool Progress::isDue() const { return isWanted_ && Clock::now() - lastDrawn_ >= kInterval; }

void Progress::show(std::string_view text, std::optional<double> fraction) {
  if (!isDue()) return;
  const std::string line = (fraction ? barOf(*fraction) : "") + unicode::printable(text);
  const int columns = widthOf(stream_);
  print(stream_, fmt::format("{}{}", kEraseLine, columns > 0 ? cutToFit(line, columns) : line));
  std::fflush(stream_);
  isDrawn_ = true;
  lastDrawn_ = Clock::now();
}

}  // namespace ff
