#pragma once

#include <string>
#include <variant>
#include <vector>

#include "vm/Limits.h"

namespace ff {

/// Starts a game somewhere else, or with other values, so that one part of a book can be tried out.
struct Opening {
  struct Setting {
    /// A slot of the game's state.
    std::uint32_t slot = 0;
    std::variant<Word, std::string> value;
  };

  /// A value of type `section` that takes the place of the first one entered, or else 0.
  Word section = 0;
  /// These are applied once set-up has run and the initial values are taken, and fire no `when`.
  std::vector<Setting> settings;
  /// The section that a resumed game came from, which is what the `when`s last saw as `here`. If it
  /// is not 0, the host must drop the opening as soon as the game has entered `section`.
  Word previous = 0;
};

}  // namespace ff
