#pragma once

#include "runtime/arena/League.h"

// Matches and leagues in plain words. Names and script lines are made safe to print.
namespace ff {

/// "A", "B" and so on: how the grid shows an entrant.
std::string markOf(EntrantId entrant);
/// "A pest"
std::string labelOf(EntrantId entrant, const Match& match);

/// "ATTACK UP; B lancer loses 1 hp". `index` counts the bout's turns from 0.
std::string describeTurn(const Match& match, const BoutRecord& bout, std::size_t index);
/// "A pest wins after 12 turns"
std::string describeResult(const Match& match, const BoutRecord& bout);
/// A line for each bout, and then one for the match.
std::string summaryOf(const Match& match);
/// A line for each turn, and then the winner.
std::string logOf(const Match& match);

std::string tableOf(const League& league, std::span<const Entrant> entrants);

}  // namespace ff
