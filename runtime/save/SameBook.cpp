#include "runtime/save/SameBook.h"

#include <algorithm>

#include "runtime/save/OpenedStage.h"
#include "runtime/save/SaveFile.h"

namespace ff::save {
namespace {

/// Whether the book has two fifths of what the save knows of its own book's words.
bool sharesWords(const Json& fingerprints, const SectionIndex& index) {
  constexpr std::size_t kMostSections = 64;
  // Among all of a book's sections, one is more likely to be alike by chance.
  constexpr int kLikeItsNamesake = 30;
  constexpr int kLikeAnother = 45;
  const auto isLike = [&](const Fingerprint& print, Word section, int leastSimilarity) {
    const Fingerprint& now = index.fingerprintOf(section);
    return (print.title != 0 && print.title == now.title) ||
           print.similarityTo(now) >= leastSimilarity;
  };

  int total = 0;
  int shared = 0;
  std::vector<Fingerprint> unmatched;
  std::size_t count = 0;
  for (const auto& [name, hex] : fieldsOf(fingerprints)) {
    if (++count > kMostSections) break;
    const Fingerprint print = Fingerprint::read(textOf(hex)).value_or(Fingerprint());
    const Word namesake = index.find(name);
    total += print.weight();
    if (namesake != 0 && isLike(print, namesake, kLikeItsNamesake)) {
      shared += print.weight();
    } else {
      unmatched.push_back(print);
    }
  }
  const auto isEnough = [&] { return 5 * shared >= 2 * total; };
  for (const Fingerprint& print : unmatched) {
    for (Word section = 1; section <= index.size() && !isEnough(); ++section) {
      if (!isLike(print, section, kLikeAnother)) continue;
      shared += print.weight();
      break;
    }
  }
  return isEnough();
}

/// Saves from the first release have no fingerprints. All that they know of their book's words is
/// the title of the place, and the paragraph before each question.
bool sharesAnyCue(const Json& saved, const Book& book) {
  const SymbolTable symbols(book);
  const SectionIndex& index = symbols.sections();
  const std::span<const Json> stages = elementsOf(field(saved, "stages"));
  std::set<Cue> cues = {savedCue(field(saved, "question"))};
  for (const Json& stage : stages) {
    for (const Json& answer : answersOf(stage)) cues.insert(savedCue(answer));
  }
  const std::string_view place = textOf(field(saved, "place"));
  const auto isCue = [&](std::string_view paragraph) { return cues.contains(cueOf(paragraph)); };
  for (Word section = 1; section <= index.size(); ++section) {
    if (!place.empty() && index.titleOf(section) == place) return true;
    if (std::ranges::any_of(index.textOf(section).plainParagraphs, isCue)) return true;
  }

  // A paragraph with an insert has to be played to be known.
  const SectionMap sections(saved, index, /*isSameEdition=*/false);
  ReplayBudget budget;
  for (std::size_t stage = stages.size(); stage-- > 0;) {
    if (stage == 0 && stages.size() > 1 && answersOf(stages[0]).empty()) break;
    auto game = openStage(saved, stage, {symbols, sections, kDefaultStepLimit}, budget);
    if (!game) continue;
    const Segment& segment = game->undoLog.current().segment;
    if (segment.hasCue(firstCueOf(stages[stage], saved))) return true;
    budget.spendOn(segment.end);
  }
  return false;
}

}  // namespace

bool isOfBook(const Json& saved, const Book& book) {
  if (quote(textOf(field(saved, "book"))) != quote(book.data().id()->string_view())) return false;
  if (book.data().has_own_id() || isOfEdition(saved, book)) return true;
  if (const Json& fingerprints = field(saved, "sections"); fingerprints.is_object())
    return sharesWords(fingerprints, SectionIndex(book));
  // A recording of the first release has no stages. Its replay stops at an answer that does not
  // fit.
  return !field(saved, "stages").is_array() || sharesAnyCue(saved, book);
}

}  // namespace ff::save
