#include "compiler/translate/Merge.h"

#include <algorithm>
#include <map>

#include "runtime/save/Fingerprint.h"

namespace ff::translate {
namespace {

using Entry = Catalogue::Entry;

/// Its section, without the number of a repeat.
std::string_view placeOf(const Entry& entry) {
  return std::string_view(entry.context).substr(0, entry.context.rfind(" #"));
}

class Merger {
 public:
  Merger(std::vector<Entry> wanted, const std::vector<Entry>& old)
      : wanted_(std::move(wanted)), old_(old), sources_(wanted_.size()), isTaken_(old.size()) {
    for (std::size_t index = 0; index < old.size(); ++index) {
      isTaken_[index] = old[index].translated.empty() && old[index].comments.empty();
      if (!isTaken_[index]) byWords_[old[index].original].push_back(index);
    }
  }

  std::vector<Entry> run() && {
    matchUnmoved();
    matchMoved();
    matchSimilar();
    matchByPosition();
    suggestForRepeats();
    for (std::size_t index = 0; index < old_.size(); ++index) {
      if (isTaken_[index]) continue;
      Entry& kept = wanted_.emplace_back(old_[index]);
      kept.isObsolete = true;
      kept.note.clear();
    }
    return std::move(wanted_);
  }

 private:
  void take(std::size_t index, std::size_t source) {
    sources_[index] = source;
    isTaken_[source] = true;
    Entry& entry = wanted_[index];
    const Entry& old = old_[source];
    const bool isReworded = old.original != entry.original;
    entry.translated = old.translated;
    entry.plural = old.plural;
    entry.comments = old.comments;
    entry.written = old.written;
    // An edit that is undone leaves the translation as right as it was.
    const bool isRestored = isReworded && old.isFuzzy && old.earlierOriginal == entry.original;
    entry.isFuzzy = (old.isFuzzy || isReworded) && !isRestored && !old.translated.empty();
    entry.earlierOriginal = isReworded && !old.isFuzzy ? old.original : old.earlierOriginal;
  }

  /// Those that have nothing yet.
  std::vector<std::size_t> unmatched() const {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < wanted_.size(); ++index) {
      if (!sources_[index]) indexes.push_back(index);
    }
    return indexes;
  }

  void matchUnmoved() {
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> byId;
    for (std::size_t source = 0; source < old_.size(); ++source) {
      if (!isTaken_[source])
        byId.try_emplace({old_[source].context, old_[source].original}, source);
    }
    for (const std::size_t index : unmatched()) {
      const auto found = byId.find({wanted_[index].context, wanted_[index].original});
      if (found != byId.end()) take(index, found->second);
    }
  }

  void matchMoved() {
    std::map<std::string_view, std::size_t> passed;
    for (const std::size_t index : unmatched()) {
      const auto alike = byWords_.find(wanted_[index].original);
      if (alike == byWords_.end()) continue;
      std::size_t& next = passed[alike->first];
      while (next < alike->second.size() && isTaken_[alike->second[next]]) ++next;
      if (next < alike->second.size()) take(index, alike->second[next]);
    }
  }

  /// The most alike go first, so that a new paragraph does not take what a reworded one needs.
  void matchSimilar() {
    constexpr int kLeastSimilarity = 45;
    constexpr int kSamePlaceBonus = 20;
    constexpr std::size_t kMostComparisons = 30'000'000;
    std::vector<std::pair<std::size_t, save::Fingerprint>> left;
    for (std::size_t source = 0; source < old_.size(); ++source) {
      if (!isTaken_[source])
        left.emplace_back(source, save::Fingerprint::of("", old_[source].original));
    }
    std::vector<std::tuple<int, std::size_t, std::size_t>> pairs;
    std::size_t comparisons = 0;
    for (const std::size_t index : unmatched()) {
      comparisons += left.size();
      if (left.empty() || comparisons > kMostComparisons) break;
      const save::Fingerprint print = save::Fingerprint::of("", wanted_[index].original);
      std::tuple<int, std::size_t, std::size_t> best{0, index, 0};
      for (const auto& [source, other] : left) {
        const int bonus = placeOf(old_[source]) == placeOf(wanted_[index]) ? kSamePlaceBonus : 0;
        best = std::min(best, {-print.similarityTo(other) - bonus, index, source});
      }
      if (-std::get<0>(best) >= kLeastSimilarity) pairs.push_back(best);
    }
    std::ranges::sort(pairs);
    for (const auto& [score, index, source] : pairs) {
      if (!isTaken_[source]) take(index, source);
    }
  }

  /// A short text can be reworded past all likeness, but it still follows the same neighbour.
  void matchByPosition() {
    std::size_t next = 0;
    // The neighbour's section, as it is and as it was named.
    std::pair<std::string_view, std::string_view> section;
    for (std::size_t index = 0; index < wanted_.size(); ++index) {
      const std::string_view place = placeOf(wanted_[index]);
      if (sources_[index]) {
        next = *sources_[index] + 1;
        section = {place, placeOf(old_[*sources_[index]])};
      } else if (next < old_.size() && !old_[next].isObsolete &&
                 placeOf(old_[next]) == (place == section.first ? section.second : place)) {
        if (!isTaken_[next]) take(index, next);
        ++next;
      }
    }
  }

  void suggestForRepeats() {
    for (const std::size_t index : unmatched()) {
      const auto alike = byWords_.find(wanted_[index].original);
      if (alike == byWords_.end()) continue;
      wanted_[index].translated = old_[alike->second.front()].translated;
      wanted_[index].isFuzzy = !wanted_[index].translated.empty();
    }
  }

  std::vector<Entry> wanted_;
  const std::vector<Entry>& old_;
  /// For each wanted entry, the old one that it has taken.
  std::vector<std::optional<std::size_t>> sources_;
  /// An old entry that holds no work counts as taken.
  std::vector<bool> isTaken_;
  std::map<std::string_view, std::vector<std::size_t>> byWords_;
};

}  // namespace

std::vector<Entry> merge(std::vector<Entry> wanted, const std::vector<Entry>& old) {
  return Merger(std::move(wanted), old).run();
}

}  // namespace ff::translate
