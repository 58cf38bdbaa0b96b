#pragma once

#include <atomic>
#include <forward_list>
#include <map>
#include <memory>
#include <optional>

#include "runtime/hosts/c/EventBuffer.h"
#include "runtime/hosts/c/NameLookup.h"
#include "runtime/save/Playthrough.h"

namespace ff::api {

/// A book's handle and its games share one, so that they can be closed in any order.
struct OpenBook {
  explicit OpenBook(Book loaded);

  Book book;
  NameLookup names;
  turnto_cover cover;
};

/// The results that the host has been given pointers to since the game last changed. None of it
/// moves until then.
struct ResultCache {
  std::map<std::string, std::string, std::less<>> textsByName;
  std::optional<std::string> save;
  std::optional<std::vector<turnto_entry>> sheet;
  std::forward_list<std::string> sheetValues;
};

/// No exception may reach C. The VM throws none of its own, so any is a failed allocation.
template <typename Call>
turnto_status guarded(Call call) noexcept {
  try {
    return call();
  } catch (const std::exception&) {
    return TURNTO_OUT_OF_MEMORY;
  }
}

}  // namespace ff::api

struct turnto_book {
  std::shared_ptr<const ff::api::OpenBook> open;
  /// For the games that are started or restored next, on any thread.
  std::atomic<std::int64_t> stepLimit = ff::kDefaultStepLimit;
};

struct turnto_game {
  turnto_game(std::shared_ptr<const ff::api::OpenBook> book, ff::Playthrough&& game)
      : open(std::move(book)), playthrough(std::move(game)) {}

  /// As `guarded`, for a call that may leave the playthrough half changed if it throws.
  template <typename Call>
  turnto_status guardedWrite(Call call) noexcept {
    const turnto_status status = isLost ? TURNTO_OUT_OF_MEMORY : ff::api::guarded(call);
    isLost = status == TURNTO_OUT_OF_MEMORY;
    return status;
  }

  /// Calls `attempt`, which returns whether it has moved the game on or back.
  template <typename Attempt>
  turnto_status change(Attempt attempt, turnto_status refusal) noexcept {
    return guardedWrite([&] {
      if (!attempt()) return refusal;
      eventBuffer.closeMenu();
      cache.reset();
      return TURNTO_OK;
    });
  }

  ff::api::ResultCache& ensureCache() { return cache ? *cache : cache.emplace(); }
  const ff::Machine& machine() const { return playthrough.machine(); }

  std::shared_ptr<const ff::api::OpenBook> open;
  ff::Playthrough playthrough;
  ff::api::EventBuffer eventBuffer;
  std::vector<turnto_text> notices;
  std::optional<ff::api::ResultCache> cache;
  bool isLost = false;
};
