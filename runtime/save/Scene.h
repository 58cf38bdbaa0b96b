#pragma once

#include <optional>
#include <vector>

#include "vm/Machine.h"

namespace ff::save {

/// Runs a game to its next signal, and counts in `signals` those since its last answer. An endless
/// loop would narrate for minutes before it met the step limit, so it is made to fail early.
Signal runWarily(Machine& game, std::size_t& signals);

/// A paragraph or a prompt, by its hash. The last before a question tells it from others that have
/// the same choices. 0 stands for none.
using Cue = std::uint32_t;

Cue cueOf(std::string_view text);

/// What follows one answer, up to the next question or the end of the game.
struct Scene {
  /// Plays it, from just after that answer.
  explicit Scene(const Machine& moment);

  bool asks() const;
  Cue cue() const { return cues.empty() ? 0 : cues.back(); }
  bool hasCue(Cue wanted) const;

  Machine end;
  /// As it entered its last section, if it entered any.
  std::optional<Machine> entry;
  /// The last few dozen.
  std::vector<Cue> cues;
};

}  // namespace ff::save
