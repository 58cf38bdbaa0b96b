#include "runtime/input/OpeningNames.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <stdexcept>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

constexpr std::size_t kMaxListed = 8;

enum class MatchKind : std::uint8_t { Name, Label, NameInAnotherCase, LabelInAnotherCase };

std::optional<MatchKind> matchKindOf(const OpeningNames::Entry& entry, std::string_view exact,
                                     std::string_view folded) {
  if (exact.empty()) return std::nullopt;
  if (entry.name == exact) return MatchKind::Name;
  if (entry.label == exact) return MatchKind::Label;
  if (unicode::folded(entry.name) == folded) return MatchKind::NameInAnotherCase;
  if (unicode::folded(entry.label) == folded) return MatchKind::LabelInAnotherCase;
  return std::nullopt;
}

/// A typo in the middle of a word leaves both of its ends as they were.
std::ptrdiff_t sharedEnds(std::string_view a, std::string_view b) {
  return (std::ranges::mismatch(a, b).in1 - a.begin()) +
         (std::ranges::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).in1 - a.rbegin());
}

}  // namespace

std::size_t OpeningNames::find(std::string_view typed) const {
  const std::vector<std::size_t> matches = bestMatches(typed);
  if (matches.empty()) refuseUnknown(typed);
  if (matches.size() > 1) {
    throw std::invalid_argument(fmt::format("`{}` could mean `{}` or `{}`", typed,
                                            entries_[matches[0]].name, entries_[matches[1]].name));
  }
  return matches.front();
}

std::vector<std::size_t> OpeningNames::bestMatches(std::string_view typed) const {
  const std::string exact = unicode::normalized(typed);
  const std::string folded = unicode::folded(typed);
  std::vector<std::size_t> matches;
  std::pair<MatchKind, bool> best;
  for (std::size_t index = 0; index < entries_.size(); ++index) {
    const std::optional<MatchKind> fit = matchKindOf(entries_[index], exact, folded);
    if (!fit) continue;
    const std::pair rank(*fit, entries_[index].isInLibrary);
    if (matches.empty() || rank < best) {
      best = rank;
      matches.clear();
    }
    if (rank == best) matches.push_back(index);
  }
  return matches;
}

void OpeningNames::refuseUnknown(std::string_view typed) const {
  const std::string problem = fmt::format("there is no {} named `{}`", kind_, typed);
  if (entries_.empty()) throw std::invalid_argument(problem + "; the book has none");

  const std::string folded = unicode::folded(typed);
  std::multimap<std::ptrdiff_t, std::string_view, std::greater<>> ranked;
  for (const Entry& entry : entries_)
    ranked.emplace(sharedEnds(folded, unicode::folded(entry.name)), entry.name);

  std::vector<std::string_view> names;
  for (const auto& [likeness, name] : ranked) {
    if (names.size() < kMaxListed && std::ranges::count(names, name) == 0) names.push_back(name);
  }
  throw std::invalid_argument(fmt::format("{}; try `{}`{}", problem, fmt::join(names, "`, `"),
                                          ranked.size() > kMaxListed ? ", …" : ""));
}

OpeningNames sectionNamesOf(const Book& book) {
  OpeningNames names("section");
  for (const format::Section* section : *book.data().sections())
    names.add({book.string(section->name()), book.string(section->title())});
  return names;
}

}  // namespace ff
