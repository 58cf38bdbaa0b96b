#pragma once

#include <cstdint>
#include <string>

#include "runtime/system/CommandLine.h"

namespace ff::studio {

/// The command line of `ffc studio`, and of `ffc-studio`, the program that it starts.
struct StudioOptions {
  /// The folder to work in, or a `.ff` or `.fight` file in it.
  std::string path = ".";
  /// 0 for any free one.
  std::uint16_t port = 0;
  bool onlyPrintsAddress = false;
};

inline constexpr const char* kStudioSummary = "Write, play and export books in a browser";

inline void addStudioOptions(CLI::App& command, StudioOptions& options) {
  command
      .add_option("BOOK", options.path, "A .ff or .fight file, or a folder; by default this one")
      ->type_name("");
  command.add_option("--port", options.port, "Listen on this port; by default, a free one")
      ->transform(decimalFrom<std::uint16_t>(0))
      ->type_name("N");
  command.add_flag("--no-browser", options.onlyPrintsAddress, "Only print the address");
}

}  // namespace ff::studio
