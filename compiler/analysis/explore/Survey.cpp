#include "compiler/analysis/explore/Survey.h"

#include <algorithm>
#include <set>

namespace ff::analysis {
namespace {

Premises premisesOf(const Subject& subject, TextPool& texts) {
  Premises premises{subject.opening.section};
  std::set<Word> stored(subject.storedSections.begin(), subject.storedSections.end());
  for (const auto& [slot, value] : subject.opening.settings) {
    const auto* text = std::get_if<std::string>(&value);
    const Word word = text != nullptr ? texts.intern(*text, {}).value_or(0) : std::get<Word>(value);
    premises.settings.push_back({slot, word});
    // It may be a section.
    if (word > 0 && static_cast<std::size_t>(word) <= subject.book.data().sections()->size())
      stored.insert(word);
  }
  premises.storedSections.assign(stored.begin(), stored.end());
  return premises;
}

}  // namespace

Goal::Goal(const Book& book) {
  const Bytecode code(book);
  for (Address address = 0; address < book.code().size(); address = code.at(address).next) {
    const Instruction instruction = code.at(address);
    if (instruction.opcode == Opcode::Finish &&
        static_cast<Outcome>(instruction.operands[0]) == Outcome::Win)
      takesEnd_ = false;
  }
}

bool Goal::isMetAt(Word section, const Site& site) const {
  if (site.kind != Site::Kind::Finish) return false;
  const auto outcome = static_cast<Outcome>(site.operands[0]);
  return (outcome == Outcome::Win || (outcome == Outcome::End && takesEnd_)) &&
         (sections_.empty() || std::ranges::find(sections_, section) != sections_.end());
}

std::unique_ptr<Survey> Survey::begin(const Subject& subject, const Budget& budget,
                                      Probes* probes) {
  TextPool texts(subject.book);
  texts.keepEverything();
  std::optional<Reduction> reduction =
      reduce(Bytecode(subject.book), premisesOf(subject, texts), probes);
  return reduction
             ? std::make_unique<Survey>(subject, std::move(*reduction), std::move(texts), budget)
             : nullptr;
}

Survey::Survey(const Subject& subject, Reduction reduction, TextPool texts, const Budget& budget)
    : subject_(subject),
      maxBytes_(budget.bytes),
      reduction_(std::move(reduction)),
      space_(subject.book, reduction_, std::move(texts)),
      explorer_(space_, budget) {}

std::vector<std::optional<std::uint32_t>> Survey::distancesTo(const Goal& goal) const {
  const std::vector<Passage>& passages = reduction_.passages;
  std::vector<std::optional<std::uint32_t>> distances(passages.size());
  std::vector<std::vector<PassageId>> sources(passages.size());
  std::deque<std::pair<PassageId, std::uint32_t>> queue;
  for (PassageId id = 0; id < passages.size(); ++id) {
    const Passage& passage = passages[id];
    for (const PassageId successor : passage.successors) sources[successor].push_back(id);
    const auto meetsGoal = [&](const Site& site) { return goal.isMetAt(passage.section, site); };
    if (!passage.steps.empty() &&
        std::ranges::any_of(reduction_.kernels[passage.kernel].sites, meetsGoal))
      queue.emplace_back(id, 0);
  }
  for (; !queue.empty(); queue.pop_front()) {
    const auto [id, distance] = queue.front();
    if (distances[id]) continue;
    distances[id] = distance;
    for (const PassageId source : sources[id]) queue.emplace_back(source, distance + 1);
  }
  return distances;
}

std::vector<Word> Survey::goalsFound(const Goal& goal) const {
  std::set<Word> sections;
  for (const auto& [place, point] : explorer_.ends()) {
    const Word section = space_.passageOf(point.group).section;
    const bool isFinished = space_.spotOf(point).role == Spot::Role::Finished;
    if (isFinished && goal.isMetAt(section, space_.siteOf(point))) sections.insert(section);
  }
  return {sections.begin(), sections.end()};
}

bool Survey::hasMetTypedText() const {
  const auto isDoubt = [&](const auto& end) {
    return space_.siteOf(end.second).kind == Site::Kind::Doubt;
  };
  return std::ranges::any_of(explorer_.ends(), isDoubt);
}

bool Survey::entersSection(Point point) const {
  const Passage& passage = space_.passageOf(point.group);
  const bool isEntry = space_.spotOf(point).tag() == Spot().tag();
  return isEntry && &passage == &reduction_.passages[passage.section];
}

Playthrough Survey::playOut(const Path& path) {
  const auto sections =
      std::ranges::count_if(path, [&](Point each) { return entersSection(each); });
  return replay(subject_.book, subject_.opening, turnsAlong(space_, path), sections);
}

}  // namespace ff::analysis
