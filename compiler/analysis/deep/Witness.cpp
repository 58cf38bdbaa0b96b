#include "compiler/analysis/deep/Witness.h"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/system/ShellCommand.h"

namespace ff::analysis {
namespace {

constexpr std::size_t kMaxVisitsShown = 200;
constexpr std::size_t kMaxPicksShown = 12;
constexpr std::size_t kMaxInputsShown = 1'000;

/// Keeps both ends of a list that is too long.
void shorten(std::vector<std::string>& parts, std::size_t most) {
  if (parts.size() <= most) return;
  const auto half = static_cast<std::ptrdiff_t>(most / 2);
  const std::string gap = fmt::format("… {} more …", std::ssize(parts) - (2 * half));
  parts.insert(parts.erase(parts.begin() + half, parts.end() - half), gap);
}

}  // namespace

std::string describePicks(const std::vector<std::string>& picks) {
  std::vector<std::string> parts;
  for (auto pick = picks.begin(); pick != picks.end();) {
    const auto other =
        std::find_if(pick, picks.end(), [&](const std::string& each) { return each != *pick; });
    parts.push_back(other - pick == 1 ? *pick : fmt::format("{} ×{}", *pick, other - pick));
    pick = other;
  }
  shorten(parts, kMaxPicksShown);
  return fmt::to_string(fmt::join(parts, "; "));
}

std::string describePath(const Book& book, std::span<const Trace::SectionVisit> visits) {
  std::vector<std::string> parts;
  for (const auto& [section, picks] : visits) {
    if (section == 0 && picks.empty()) continue;
    std::string& part =
        parts.emplace_back(section == 0 ? "set-up" : book.string(book.section(section - 1).name()));
    if (!picks.empty()) part += fmt::format(" ({})", describePicks(picks));
  }
  shorten(parts, kMaxVisitsShown);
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
