#pragma once

#include <CLI/CLI.hpp>

#include "runtime/input/OpeningFlags.h"

namespace ff {

inline void addOpeningOptions(CLI::App& command, OpeningFlags& flags) {
  command.add_option("--from", flags.from, "Start here, after the book's set-up")
      ->type_name("SECTION");
  command.add_option("--set", flags.settings, "Start with this stat, variable or count of an item")
      ->allow_extra_args(false)
      ->type_name("NAME=VALUE");
}

}  // namespace ff
