#include "compiler/frontend/sema/SectionDirectory.h"

#include "compiler/frontend/source/Speller.h"
#include "runtime/support/Numbers.h"

namespace ff::sema {

SectionDirectory::NameId SectionDirectory::idOf(const std::string& name) {
  const auto [entry, isNew] = ids_.try_emplace(name, entries_.size());
  if (isNew) entries_.push_back({name, isDigits(name) ? U"" : Speller::lettersOf(name)});
  return entry->second;
}

bool SectionDirectory::addSection(NameId id) {
  if (++entries_[id].sections > 1) return false;
  ++names_;
  for (auto& [typed, guess] : guesses_) {
    Speller speller(typed);
    if (guess) speller.consider(*guess);
    speller.consider(entries_[id].name);
    guess = speller.guess();
  }
  return true;
}

bool SectionDirectory::removeSection(NameId id) {
  if (--entries_[id].sections > 0) return false;
  --names_;
  std::erase_if(guesses_, [&](const auto& known) { return known.second == entries_[id].name; });
  return true;
}

std::optional<std::string> SectionDirectory::guess(const std::string& typed) {
  const auto [known, isNew] = guesses_.try_emplace(typed);
  if (!isNew) return known->second;
  Speller speller(typed);
  for (const Entry& entry : entries_) {
    if (entry.sections > 0) speller.consider(entry.name, entry.letters);
  }
  return known->second = speller.guess();
}

}  // namespace ff::sema
