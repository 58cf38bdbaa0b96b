#pragma once

#include "compiler/publish/map/SectionValues.h"
#include "compiler/publish/map/StoryMap.h"

namespace ff::map {

/// How play can leave a routine, by its own lines and by all that it calls.
struct Exits {
  /// By where they lead, as `SectionValues::trace` gives it.
  std::map<Origin, JumpInfo> jumps;
  std::set<Outcome> endings;
  bool returns = true;
  bool rolls = false;
  bool fights = false;
};

/// By routine.
std::vector<Exits> exitsOf(const model::Book& book, const SectionValues& values);

}  // namespace ff::map
