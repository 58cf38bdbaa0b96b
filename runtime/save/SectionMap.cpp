#include "runtime/save/SectionMap.h"

#include <algorithm>

#include "runtime/save/SaveFile.h"

namespace ff::save {
namespace {

// A score is the percentage of shared wording, with these added.
constexpr int kSameExitsBonus = 50;
constexpr int kSameWordsBonus = 20;
/// It takes this much to know a section, of which its own wording must give some.
constexpr int kLeastScore = 70;
constexpr int kLeastSimilarity = 50;
/// Scores that are closer than this do not tell two sections apart.
constexpr int kLeastLead = 15;

bool isNumber(std::string_view name) {
  return !name.empty() && name.front() >= '0' && name.front() <= '9';
}

int scoreOf(const Fingerprint& saved, const Fingerprint& now) {
  const int similarity = saved.similarityTo(now);
  const bool hasSameWords = saved.words == now.words;
  if (similarity < kLeastSimilarity && !hasSameWords) return 0;
  return similarity + (hasSameWords ? kSameWordsBonus : 0) +
         (saved.exitWords == now.exitWords ? kSameExitsBonus : 0);
}

struct Match {
  Word section = 0;
  int score = 0;
};

/// Nothing unless one section stands out.
Match bestMatch(const Fingerprint& saved, std::span<const Fingerprint> book) {
  Match best;
  int runnerUp = 0;
  for (Word section = 1; section <= std::ssize(book); ++section) {
    const int score = scoreOf(saved, book[section - 1]);
    runnerUp = std::max(runnerUp, std::min(score, best.score));
    if (score > best.score) best = {section, score};
  }
  return best.score >= std::max(kLeastScore, runnerUp + kLeastLead) ? best : Match();
}

/// Whether anything shows that a section which has been rewritten is still the same one.
bool hasTraceOf(const Fingerprint& saved, const Fingerprint& now) {
  constexpr int kLeastTrace = 25;
  return saved.similarityTo(now) >= kLeastTrace || saved.words == now.words ||
         saved.exitWords == now.exitWords || saved.exitNames == now.exitNames;
}

}  // namespace

SectionMap::SectionMap(const Json& saved, const SectionIndex& index, bool isSameEdition)
    : saved_(saved), index_(index) {
  if (isSameEdition) return;
  if (const Json& fingerprints = field(saved, "sections"); fingerprints.is_object()) {
    matchFingerprints(fingerprints);
  } else {
    matchCues();
  }
}

Word SectionMap::find(std::string_view name) const {
  if (const auto found = redirected_.find(name); found != redirected_.end()) return found->second;
  return isRenumbered_ && isNumber(name) && !recognised_.contains(name) ? 0 : index_.find(name);
}

std::vector<Word> SectionMap::sections() const {
  std::vector<Word> sections;
  for (const auto& [name, unused] : fieldsOf(field(saved_, "sections")))
    sections.push_back(find(name));
  for (const Json& stage : elementsOf(field(saved_, "stages")))
    sections.push_back(find(textOf(field(stage, "section"))));
  return sections;
}

void SectionMap::matchFingerprints(const Json& fingerprints) {
  // A stranger's save must not keep a player waiting.
  constexpr std::size_t kMostComparisons = 30'000'000;
  std::map<std::string_view, Fingerprint> saved;
  bool isUnchanged = true;
  for (const auto& [name, hex] : fieldsOf(fingerprints)) {
    const std::optional<Fingerprint> print = Fingerprint::read(textOf(hex));
    if (!print) continue;
    saved.emplace(name, *print);
    const Word namesake = index_.find(name);
    isUnchanged &= namesake != 0 && index_.fingerprintOf(namesake) == *print;
  }
  if (isUnchanged) return;

  std::vector<Fingerprint> book;
  for (Word section = 1; section <= index_.size(); ++section)
    book.push_back(index_.fingerprintOf(section));
  // Of two that match one section, the better has it. Its namesake wins a tie.
  std::map<Word, std::pair<int, std::string_view>> claims;
  std::size_t comparisons = 0;
  for (const auto& [name, print] : saved) {
    comparisons += book.size();
    if (comparisons > kMostComparisons) break;
    const Match match = bestMatch(print, book);
    const int rank = 2 * match.score + static_cast<int>(match.section == index_.find(name));
    if (match.section != 0 && rank > claims[match.section].first)
      claims[match.section] = {rank, name};
  }
  for (const auto& [section, claim] : claims) {
    const std::string_view name = claim.second;
    recognised_.insert(name);
    if (section == index_.find(name)) continue;
    redirected_.emplace(name, section);
    isRenumbered_ |= isNumber(name);
  }
  for (const auto& [name, print] : saved) {
    const Word namesake = index_.find(name);
    if (namesake == 0 || recognised_.contains(name)) continue;
    if (claims.contains(namesake) || (isNumber(name) && !hasTraceOf(print, book[namesake - 1])))
      redirected_.emplace(name, 0);
  }
}

/// Saves from the first release have no fingerprints, but each of their stages has the hash of the
/// paragraph before its first question. That may be the last paragraph of an earlier section.
void SectionMap::matchCues() {
  std::map<Cue, std::set<Word>> sectionsByCue;
  std::vector<std::pair<std::string_view, Cue>> stages;
  for (const Json& stage : elementsOf(field(saved_, "stages"))) {
    const Cue cue = firstCueOf(stage, saved_);
    if (const std::string_view name = textOf(field(stage, "section")); isNumber(name)) {
      stages.emplace_back(name, cue);
      sectionsByCue[cue];
    }
  }
  for (Word section = 1; section <= index_.size() && !stages.empty(); ++section) {
    const SectionText text = index_.textOf(section);
    for (const std::string_view paragraph : text.plainParagraphs) {
      const auto found = sectionsByCue.find(cueOf(paragraph));
      if (found != sectionsByCue.end() && text.hasMenu) found->second.insert(section);
    }
  }
  std::set<Word> claimed;
  for (const auto& [name, cue] : stages) {
    const std::set<Word>& sections = sectionsByCue[cue];
    if (recognised_.contains(name) || sections.size() != 1) continue;
    if (!claimed.insert(*sections.begin()).second) continue;
    recognised_.insert(name);
    if (*sections.begin() != index_.find(name)) redirected_.emplace(name, *sections.begin());
  }
  isRenumbered_ = !redirected_.empty();
}

}  // namespace ff::save
