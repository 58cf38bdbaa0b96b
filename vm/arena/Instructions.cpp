#include "vm/arena/Instructions.h"

#include <bit>

#include "vm/arena/Aim.h"
#include "vm/arena/Sight.h"
#include "vm/arena/Turn.h"

namespace ff::arena::instruction {
namespace {

static_assert(sizeof(Sightings) <= sizeof(Bout),
              "all runs of one instruction have the same length");

template <typename Value>
Word* write(Word* slots, const Value& value) {
  using Words = std::array<Word, sizeof(Value) / sizeof(Word)>;
  return std::ranges::copy(std::bit_cast<Words>(value), slots).out;
}

/// Calls `use` with a copy of the bout, if it is valid.
template <typename Use>
std::string_view withBout(BoutWords slots, Use use) {
  std::array<Word, kBoutWords> words;  // NOLINT(*-member-init): it is filled at once.
  if (slots.size() != words.size()) return kInvalidBout;
  std::ranges::copy(slots, words.begin());
  auto bout = std::bit_cast<Bout>(words);
  if (!isValid(bout)) return kInvalidBout;
  use(bout);
  return {};
}

}  // namespace

std::string_view startBout(std::span<Word> result, Word stage, Word turns) {
  const Bout asked{static_cast<Stage>(stage), turns};
  if (result.size() != kBoutWords || !isValid(asked)) return kInvalidBout;
  write(result.data(), arena::startBout(asked.stage, turns));
  return {};
}

std::string_view joinBout(Word* result, BoutWords bout, Word character) {
  const auto joining = static_cast<Character>(character);
  if (std::ranges::count(kCharacters, joining) == 0) return kInvalidBout;
  bool hasRoom = true;
  const std::string_view fault = withBout(bout, [&](Bout& copy) {
    hasRoom = join(copy, joining);
    write(result, copy);
  });
  return hasRoom ? fault : kStageIsFull;
}

std::string_view nextFighter(Word& seat, BoutWords bout) {
  return withBout(bout, [&](const Bout& copy) { seat = copy.nextSeat().value_or(-1) + 1; });
}

std::string_view contentAt(Word& content, BoutWords bout, Word x, Word y) {
  return withBout(bout, [&](const Bout& copy) { write(&content, copy.contentOf({x, y})); });
}

std::string_view lookAround(Word* sightings, BoutWords bout) {
  return withBout(bout, [&](const Bout& copy) {
    const std::optional<Word> seat = copy.nextSeat();
    std::fill(write(sightings, seat ? arena::look(copy, *seat) : Sightings{}),
              sightings + kBoutWords, 0);
  });
}

std::string_view aimOrder(Word& direction, BoutWords bout) {
  return withBout(bout, [&](const Bout& copy) {
    const std::optional<Word> seat = copy.nextSeat();
    write(&direction, seat ? directionOf(copy.order, copy, *seat) : Direction::None);
  });
}

std::string_view takeTurn(Word& wasBlocked, Word* result, BoutWords bout) {
  return withBout(bout, [&](Bout& copy) {
    wasBlocked = Word{arena::takeTurn(copy).wasBlocked};
    write(result, copy);
  });
}

}  // namespace ff::arena::instruction
