#pragma once

#include "runtime/save/OpenedStage.h"

// Playing a save's stage log again, by its names alone.
namespace ff::save {

/// To where the game was saved, or else to the latest point that still fits the book.
std::optional<OpenedStage> migrate(const Json& saved, const Book& book, std::int64_t stepLimit);

/// To exactly this many moves, or not at all.
std::optional<UndoLog> replayTo(std::size_t moves, const Json& saved, const Book& book,
                                std::int64_t stepLimit);

}  // namespace ff::save
