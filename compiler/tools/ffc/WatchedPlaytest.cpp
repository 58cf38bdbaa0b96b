#include "compiler/tools/ffc/WatchedPlaytest.h"

#include <fmt/format.h>

#include "runtime/system/Interrupt.h"
#include "runtime/system/Progress.h"

namespace ff {

playtest::Tally playWatched(const Book& book, const playtest::Options& options) {
  const Interrupt interrupt;
  Progress progress;
  return playtest::play(book, options, [&](playtest::Count runs) {
    progress.show(
        fmt::format("{} of {} games", fmt::group_digits(runs), fmt::group_digits(options.runs)),
        static_cast<double>(runs) / static_cast<double>(options.runs));
    return !Interrupt::isRequested();
  });
}

}  // namespace ff
