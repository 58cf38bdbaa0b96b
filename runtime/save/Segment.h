#pragma once

#include <optional>
#include <vector>

#include "runtime/save/LoopGuard.h"

namespace ff::save {

/// A paragraph or a prompt, by its hash. The last before a question tells it from others that have
/// the same choices. 0 stands for none.
using Cue = std::uint32_t;

Cue cueOf(std::string_view text);

/// What follows one answer, up to the next question or the end of the game.
struct Segment {
  /// Plays it, from just after that answer.
  explicit Segment(const Machine& snapshot);

  bool asks() const;
  /// None from before the section's entry, since a game may be taken up again from there.
  Cue cue() const { return hasCueInSection ? cues.back() : 0; }
  bool hasCue(Cue wanted) const;

  Machine end;
  /// As it entered its last section, if it entered any.
  std::optional<Machine> entry;
  /// The section that it left to enter that one; 0 for set-up.
  Word previous = 0;
  /// The last few dozen.
  std::vector<Cue> cues;
  bool hasCueInSection = false;
};

}  // namespace ff::save
