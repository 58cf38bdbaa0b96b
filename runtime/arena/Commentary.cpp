#include "runtime/arena/Commentary.h"

#include <fmt/format.h>

#include "runtime/support/Unicode.h"

namespace ff {
namespace {

std::string padded(std::string text, int width) {
  return text.append(std::max(width - unicode::width(text), 0), ' ');
}

std::string describeChange(const ArenaSnapshot::Fighter& before,
                           const ArenaSnapshot::Fighter& after, bool hasActed) {
  if (before.hp > 0 && after.hp == 0) return "falls";
  std::vector<std::string> changes;
  if (after.hp != before.hp) {
    changes.push_back(fmt::format("{} {} hp", after.hp < before.hp ? "loses" : "gains",
                                  std::abs(after.hp - before.hp)));
  }
  if (after.tile != before.tile)
    changes.push_back(fmt::format("goes to ({},{})", after.tile.x, after.tile.y));
  if (after.isInStasis && (hasActed || !before.isInStasis)) changes.emplace_back("enters stasis");
  return fmt::to_string(fmt::join(changes, ", "));
}

std::string describeMatchResult(const Match& match) {
  const std::optional<EntrantId> winner = match.winner();
  if (!winner) return "The match is drawn.\n";
  return fmt::format("{} wins the match, with {} of {} bouts.\n", labelOf(*winner, match),
                     match.boutsWonBy(*winner), match.bouts.size());
}

std::string logOfBout(const Match& match, const BoutRecord& bout) {
  std::string log;
  int width = 0;
  for (EntrantId entrant = 0; entrant < match.entrants.size(); ++entrant) {
    const ArenaSnapshot::Fighter& fighter = bout.start.fighters[entrant];
    log += fmt::format("     {} is {}, with {} hp, at ({},{})\n", labelOf(entrant, match),
                       nameOf(match.entrants[entrant]->character()), fighter.hp, fighter.tile.x,
                       fighter.tile.y);
    width = std::max(width, unicode::width(labelOf(entrant, match)));
  }
  for (std::size_t index = 0; index < bout.turns.size(); ++index) {
    const TurnRecord& turn = bout.turns[index];
    log += fmt::format(
        "{:3}  {}  {:8}  {}\n", index + 1, padded(labelOf(turn.entrant, match), width),
        turn.line != 0 ? fmt::format("line {}", turn.line) : "", describeTurn(match, bout, index));
  }
  return log + describeResult(match, bout) + ".\n";
}

}  // namespace

std::string markOf(EntrantId entrant) { return {static_cast<char>('A' + entrant)}; }

std::string labelOf(EntrantId entrant, const Match& match) {
  return markOf(entrant) + " " + unicode::printable(match.entrants[entrant]->name());
}

std::string describeTurn(const Match& match, const BoutRecord& bout, std::size_t index) {
  const TurnRecord& turn = bout.turns[index];
  const ArenaSnapshot& before = bout.snapshotAfter(index);
  std::string words(nameOf(turn.action));
  if (turn.direction != arena::Direction::None) words.append(" ").append(nameOf(turn.direction));
  if (turn.wasBlocked) words += ", blocked";
  for (EntrantId entrant = 0; entrant < match.entrants.size(); ++entrant) {
    const std::string change = describeChange(
        before.fighters[entrant], turn.after.fighters[entrant], entrant == turn.entrant);
    if (!change.empty()) words += fmt::format("; {} {}", markOf(entrant), change);
  }
  if (turn.after.crates.size() < before.crates.size()) words += "; a crate breaks";
  return words;
}

std::string describeResult(const Match& match, const BoutRecord& bout) {
  return fmt::format("{} after {} turns",
                     bout.winner ? labelOf(*bout.winner, match) + " wins" : "A draw",
                     bout.turnCount);
}

std::string summaryOf(const Match& match) {
  std::string summary;
  for (std::size_t index = 0; index < match.bouts.size(); ++index) {
    summary += fmt::format("Bout {} on {}: {}.\n", index + 1, nameOf(match.stage),
                           describeResult(match, match.bouts[index]));
  }
  return summary + describeMatchResult(match);
}

std::string logOf(const Match& match) {
  std::string log;
  for (std::size_t index = 0; index < match.bouts.size(); ++index) {
    log += fmt::format("Bout {} of {}, on {}\n{}\n", index + 1, match.bouts.size(),
                       nameOf(match.stage), logOfBout(match, match.bouts[index]));
  }
  return log + describeMatchResult(match);
}

std::string tableOf(const League& league, std::span<const Entrant> entrants) {
  constexpr std::string_view kRow = "{}  {:9}  {:>6}  {:>5}  {:>5}  {:>5}  {:>6}  {}\n";
  std::vector<std::string> names;
  int width = unicode::width("Script");
  for (const Entrant& entrant : entrants)
    width = std::max(width, unicode::width(names.emplace_back(unicode::printable(entrant.name()))));

  std::string table = fmt::format(kRow, padded("Script", width), "Character", "Played", "Won",
                                  "Drawn", "Lost", "Points", "Bouts");
  for (const Standing& standing : league.table) {
    const auto& [entrant, matches, bouts] = standing;
    table +=
        fmt::format(kRow, padded(names[entrant], width), nameOf(entrants[entrant].character()),
                    matches.played(), matches.won, matches.drawn, matches.lost, standing.points(),
                    fmt::format("{}-{}-{}", bouts.won, bouts.drawn, bouts.lost));
  }
  return table;
}

}  // namespace ff
