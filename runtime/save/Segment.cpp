#include "runtime/save/Segment.h"

#include <algorithm>

namespace ff::save {

/// 32-bit FNV-1a.
Cue cueOf(std::string_view text) {
  Cue hash = 0x811c9dc5;
  for (const char byte : text) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x01000193;
  return hash;
}

Segment::Segment(const Machine& snapshot) : end(snapshot) {
  constexpr std::size_t kCuesKept = 32;
  std::size_t signals = 0;
  std::size_t signalsToEntry = 0;
  for (Signal signal{}; isNarration(signal = runWithLoopGuard(end, signals));) {
    if (signal == Signal::Section) {
      signalsToEntry = signals;
      hasCueInSection = false;
    }
    if (signal != Signal::Paragraph) continue;
    if (cues.size() == 2 * kCuesKept) cues.erase(cues.begin(), cues.begin() + kCuesKept);
    cues.push_back(cueOf(end.narration().paragraph.text()));
    hasCueInSection = true;
  }
  if (asks() && end.state().signal != Signal::Menu) {
    cues.push_back(cueOf(end.text(end.state().question.prompt)));
    hasCueInSection = true;
  }

  // Playing it again costs less than a copy at each of what may be millions of entries.
  if (signalsToEntry > 0) entry = snapshot;
  for (; signalsToEntry > 0; --signalsToEntry) {
    previous = entry->state().section;
    entry->run();
  }
}

bool Segment::asks() const {
  return end.state().signal != Signal::Finished && end.state().signal != Signal::Failed;
}

bool Segment::hasCue(Cue wanted) const {
  return wanted == 0 ? !hasCueInSection : std::ranges::find(cues, wanted) != cues.end();
}

}  // namespace ff::save
