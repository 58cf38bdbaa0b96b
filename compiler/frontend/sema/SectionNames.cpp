#include "compiler/frontend/sema/SectionNames.h"

#include <algorithm>

#include "compiler/frontend/sema/Fold.h"
#include "runtime/support/Numbers.h"

namespace ff::sema {

using namespace model;

namespace {

std::string_view adviceForMissing(std::string_view name, const Phrasing& phrasing) {
  const bool isEnding =
      name == "END" || name == "DONE" || name == "end" || name == "win" || name == "lose";
  return isEnding ? phrasing.forJumpToEnd : phrasing.forDangling;
}

}  // namespace

SectionNames::SectionNames(const ast::Book& source, Book& book, Diagnostics& diagnostics,
                           const CheckOptions& options)
    : book_(book),
      diagnostics_(diagnostics),
      options_(options),
      mayLackNames_(source.mayLackNames()) {
  values_.reserve(source.sections.size());
  for (const ast::Section& section : source.sections) {
    const ast::Name& name = section.name;
    const Word value = add(name, {section.title});
    if (section.isNameGuessed) {
      guessedNames_.push_back(name.text);
    } else if (const auto [first, isNew] = values_.emplace(name.text, value); !isNew) {
      diagnostics_
          .report(Code::DuplicateSection, name.range,
                  "there is already a section named `{}`; rename one of them", name.text)
          .addNote(book_.routineOf(first->second).range, "the first one is here");
      book_.sections.back().isDuplicate = true;
    }
  }
}

Expr SectionNames::resolve(const ast::Name& name, bool isVariable) {
  if (const std::optional<Word> value = find(name.text)) {
    if (options_.log != nullptr)
      options_.log->uses.push_back({name.range, book_.routineOf(*value).range});
    return constant(kSection, *value, name.range);
  }
  if (options_.partialBook != nullptr)
    options_.partialBook->dependencySets.back().missesSection = true;
  const auto mayBeMeant = [&](const std::string& guessed) {
    return name.text.starts_with(guessed);
  };
  if (mayLackNames_ ||
      (budget_.spend(guessedNames_.size()) && std::ranges::any_of(guessedNames_, mayBeMeant))) {
    return unknown(name.range);
  }

  const std::optional<std::string> meant = guess(name.text);
  const Phrasing& phrasing = options_.phrasing;
  Diagnostic& dangling = diagnostics_.report(Code::DanglingSection, name.range, "no {} named `{}`",
                                             phrasing.section, name.text);
  if (isVariable) {
    dangling
        .suggest(meant, fmt::format("to jump to where a variable says, write `-> ({})`", name.text))
        .offer(Fix::enclose(name.range, "(", ")"));
  } else {
    dangling.suggest(meant, adviceForMissing(name.text, phrasing));
  }
  if (options_.isDraft) {
    dangling.severity = Severity::Warning;
    return constant(kSection, addStub(name), name.range);
  }
  // Following the guess keeps its section from being called unreachable as well.
  const std::optional<Word> value = meant ? find(*meant) : std::nullopt;
  return value ? constant(kSection, *value, name.range) : unknown(name.range);
}

std::optional<Word> SectionNames::find(const std::string& name) {
  const auto found = values_.find(name);
  if (PartialBook* partialBook = options_.partialBook) {
    const SectionDirectory::NameId id = partialBook->directory.idOf(name);
    partialBook->dependencySets.back().names.push_back(id);
    if (found == values_.end() && partialBook->directory.countSectionsNamed(id) > 0)
      return addLeftOut(name);
  }
  return found != values_.end() ? std::optional(found->second) : std::nullopt;
}

Word SectionNames::add(const ast::Name& name, Section section) {
  if (isDigits(name.text)) {
    const std::optional<Word> number = parseInteger<Word>(name.text);
    if (!number)
      diagnostics_.report(Code::Limit, name.range,
                          "a section's number can be at most 2147483647; use a smaller one");
    section.number = number.value_or(0);
  }
  section.routine = book_.add(Routine{Routine::Kind::Section, name.text, name.range});
  book_.sections.push_back(std::move(section));
  return static_cast<Word>(book_.sections.size());
}

Word SectionNames::addLeftOut(const std::string& name) {
  const Word value = add({name}, {.isStub = true});
  book_.routines.back().body.push_back({{}, Goto{constant(kSection, value, {})}});
  values_.emplace(name, value);
  return value;
}

Word SectionNames::addStub(const ast::Name& name) {
  const auto [entry, isNew] = stubs_.try_emplace(name.text);
  if (isNew) {
    entry->second = add(name, {.isStub = true});
    Block& body = book_.routines.back().body;
    const StringSlice words =
        book_.addString(fmt::format("Section {} is not written yet.", name.text));
    body.push_back({name.range, Say{Layout::Prose, {{words}}}});
    body.push_back({name.range, Finish{Outcome::End, constant(kText, 0, name.range)}});
  }
  return entry->second;
}

std::optional<std::string> SectionNames::guess(const std::string& name) {
  if (isDigits(name)) return std::nullopt;
  if (PartialBook* partialBook = options_.partialBook) {
    SectionDirectory& directory = partialBook->directory;
    return budget_.spend(directory.countNames()) ? directory.guess(name) : std::nullopt;
  }
  if (!budget_.spend(values_.size())) return std::nullopt;
  Speller speller(name);
  for (const auto& [candidate, value] : values_) speller.consider(candidate);
  return speller.guess();
}

}  // namespace ff::sema
