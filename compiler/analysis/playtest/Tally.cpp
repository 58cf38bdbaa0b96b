#include "compiler/analysis/playtest/Tally.h"

#include <algorithm>

namespace ff::playtest {
namespace {

void unite(std::vector<bool>& all, const std::vector<bool>& more) {
  all.resize(std::max(all.size(), more.size()));
  for (std::size_t index = 0; index < more.size(); ++index) {
    if (more[index]) all[index] = true;
  }
}

}  // namespace

void Fault::add(const Fault& other) {
  runs += other.runs;
  if (other.example && (!example || *other.example < *example)) example = other.example;
}

void MinMaxTotal::add(const MinMaxTotal& other) {
  least = std::min(least, other.least);
  most = std::max(most, other.most);
  total += other.total;
}

void Outcomes::add(const Outcomes& other) {
  win += other.win;
  lose += other.lose;
  end += other.end;
  error += other.error;
  unfinished += other.unfinished;
}

Tally::Tally(const Book& book)
    : sections(book.data().sections()->size() + 1), choicesTaken(book.code().size()) {}

void Tally::add(const Tally& other) {
  for (std::size_t index = 0; index < sections.size(); ++index) {
    sections[index].entered += other.sections[index].entered;
    sections[index].outcomes.add(other.sections[index].outcomes);
  }
  unite(choicesTaken, other.choicesTaken);
  unite(actionsTaken, other.actionsTaken);
  sectionsPerGame.add(other.sectionsPerGame);
  answersPerGame.add(other.answersPerGame);
  for (const auto& [site, fault] : other.faults) faults[site].add(fault);
}

void Tally::noteAction(std::size_t position) {
  if (position >= actionsTaken.size()) actionsTaken.resize(position + 1);
  actionsTaken[position] = true;
}

void Tally::notePick(const MenuEntry& entry) {
  if (entry.isAction) {
    noteAction(static_cast<std::size_t>(entry.carried));
  } else {
    noteChoice(entry.target);
  }
}

Outcomes Tally::outcomes() const {
  Outcomes all;
  for (const Section& section : sections) all.add(section.outcomes);
  return all;
}

}  // namespace ff::playtest
