#include "compiler/analysis/deep/Witness.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/support/Unicode.h"
#include "runtime/system/ShellCommand.h"

namespace ff::analysis {
namespace {

/// A way fits on about three lines of a terminal.
constexpr std::size_t kMaxBytesOfWay = 240;
constexpr std::size_t kMaxPicksShown = 12;
constexpr std::size_t kMaxPicksOfStop = 4;
constexpr std::size_t kMaxBytesOfPick = 48;
constexpr std::size_t kMaxInputsShown = 1'000;

/// Keeps both ends of a list that is too long.
void elideMiddle(std::vector<std::string>& parts, std::size_t most) {
  if (parts.size() <= most + 1) return;
  const auto half = static_cast<std::ptrdiff_t>(most / 2);
  const std::string gap = fmt::format("… {} more …", std::ssize(parts) - (2 * half));
  parts.insert(parts.erase(parts.begin() + half, parts.end() - half), gap);
}

/// The last sections say most about a finding, so they get two thirds of the room.
void elideMiddleOfWay(std::vector<std::string>& parts) {
  constexpr std::size_t kBytesOfArrow = 3;
  std::size_t first = 0;
  std::size_t last = parts.size();
  std::size_t atStart = 0;
  std::size_t atEnd = 0;
  while (first < last) {
    const bool takesLast = atEnd <= 2 * atStart;
    const std::size_t bytes = parts[takesLast ? last - 1 : first].size() + kBytesOfArrow;
    if (first > 0 && atStart + atEnd + bytes > kMaxBytesOfWay) break;
    (takesLast ? atEnd : atStart) += bytes;
    takesLast ? --last : ++first;
  }
  if (last - first < 2) return;
  parts[first] = fmt::format("… {} more …", last - first);
  parts.erase(parts.begin() + static_cast<std::ptrdiff_t>(first) + 1,
              parts.begin() + static_cast<std::ptrdiff_t>(last));
}

std::string shortened(std::string_view pick) {
  std::size_t end = 0;
  while (end < std::min(pick.size(), kMaxBytesOfPick))
    end += unicode::firstGrapheme(pick.substr(end)).size;
  return end < pick.size() ? fmt::format("{}…", unicode::trimEnd(pick.substr(0, end)))
                           : std::string(pick);
}

std::string listPicks(const std::vector<std::string>& picks, std::size_t most) {
  std::vector<std::string> parts;
  for (auto pick = picks.begin(); pick != picks.end();) {
    const auto other =
        std::find_if(pick, picks.end(), [&](const std::string& each) { return each != *pick; });
    parts.push_back(other - pick == 1 ? *pick : fmt::format("{} ×{}", *pick, other - pick));
    pick = other;
  }
  elideMiddle(parts, most);
  return fmt::to_string(fmt::join(parts, "; "));
}

}  // namespace

std::string describePicks(const std::vector<std::string>& picks) {
  return listPicks(picks, kMaxPicksShown);
}

std::string describePath(const Book& book, std::span<const Trace::SectionVisit> visits) {
  std::vector<std::string> parts;
  for (const auto& [section, picks] : visits) {
    if (section == 0 && picks.empty()) continue;
    std::string& part =
        parts.emplace_back(section == 0 ? "set-up" : book.string(book.section(section - 1).name()));
    std::vector<std::string> labels;
    std::ranges::transform(picks, std::back_inserter(labels), shortened);
    if (!picks.empty()) part += fmt::format(" ({})", listPicks(labels, kMaxPicksOfStop));
  }
  elideMiddleOfWay(parts);
  return fmt::format("way there: {}", parts.empty() ? "it is in the set-up"
                                                    : fmt::to_string(fmt::join(parts, " → ")));
}

std::string describeReplay(const Trace& trace, const std::filesystem::path& main, bool isDraft) {
  if (trace.faces.size() + trace.answers.size() > kMaxInputsShown)
    return "it takes too many rolls and answers to list";
  std::string command = commandToPlay(main, isDraft, trace.answers);
  if (!trace.faces.empty()) command += fmt::format(" --dice {}", fmt::join(trace.faces, ","));
  return "to see it: " + command;
}

}  // namespace ff::analysis
