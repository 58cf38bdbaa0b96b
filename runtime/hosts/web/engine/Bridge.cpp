// The VM and the save code as a WebAssembly module. An instance holds one book and one game of it.
// Game.ts is the only caller: it hands over bytes through `reserveBook` and `reserveInput`, and a
// reply is a C string that lasts until the next one.

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "runtime/events/Events.h"
#include "runtime/events/Sheet.h"
#include "runtime/save/PlacedValues.h"
#include "runtime/save/Playthrough.h"
#include "runtime/save/SaveSummary.h"
#include "vm/DeltaEncoding.h"

/// Game.ts provides it.
extern "C" void supplyStrings(const char* start, std::size_t size);

namespace ff {
namespace {

struct Instance {
  std::string input;
  std::string reply;
  std::span<char> file;
  std::optional<Book> book;
  std::optional<Playthrough> game;
  /// For the next game.
  std::vector<Opening::Setting> settings;
};

Instance& instance() {
  static Instance only;
  return only;
}

std::string takeInput() { return std::exchange(instance().input, {}); }

// These trap if there is no book or game yet. Game.ts never calls them that early.
const Book& book() {
  std::optional<Book>& loaded = instance().book;
  if (!loaded) std::abort();
  return *loaded;
}

Playthrough& game() {
  std::optional<Playthrough>& started = instance().game;
  if (!started) std::abort();
  return *started;
}

const char* reply(const EventJson& json) { return (instance().reply = oneLineOf(json)).c_str(); }

const char* refuse(std::string_view reason) { return reply({{"refusal", reason}}); }

EventJson jsonOf(const Sheet::Stat& stat) {
  EventJson json = {
      {"name", stat.name}, {"label", stat.label}, {"group", stat.group}, {"shown", stat.shown()}};
  if (stat.isScore()) {
    json["score"] = {{"now", stat.value.word()}, {"initial", stat.initial.word()}};
  }
  return json;
}

EventJson wordsOf(const format::Book& data) {
  EventJson pairs = EventJson::array();
  if (data.words() == nullptr) return pairs;
  for (const format::Translation* row : *data.words()) {
    pairs.push_back(
        EventJson::array({row->original()->string_view(), row->translated()->string_view()}));
  }
  return pairs;
}

}  // namespace

// Each of these is listed in runtime/hosts/web/CMakeLists.txt.
extern "C" {

char* reserveInput(std::size_t size) {
  instance().input.resize(size);
  return instance().input.data();
}

/// The room is never freed, and not cleared, so that strings which nobody reads cost nothing.
char* reserveBook(std::size_t size) {
  instance().file = {std::allocator<char>().allocate(size), size};
  return instance().file.data();
}

const char* openBook(bool isPacked) {
  const std::span<char> file = instance().file;
  const StringSupplier supply = [](std::string_view at) { supplyStrings(at.data(), at.size()); };
  if (isPacked) deltaDecode(file);
  auto loaded = Book::load({file.data(), file.size()}, nullptr, isPacked ? supply : nullptr);
  if (const auto* error = std::get_if<LoadError>(&loaded)) return refuse(explain(*error));
  const format::Book& data = instance().book.emplace(std::move(std::get<Book>(loaded))).data();
  if (data.script() != nullptr) return refuse("is a script for the arena, and no book to play");
  return reply({{"title", data.title()->string_view()},
                {"author", data.author()->string_view()},
                {"description", data.description()->string_view()},
                {"id", data.id()->string_view()},
                {"edition", std::to_string(book().edition())},
                {"language", flatbuffers::GetStringView(data.language())},
                {"isRightToLeft", data.is_right_to_left()},
                {"words", wordsOf(data)}});
}

/// The section that the input names, as a value: 0 if there is none.
Word findSection() { return save::findSection(book(), takeInput()); }

/// Gives a slot its value at the next start: the input if `isText`, or else the word.
void addSetting(std::uint32_t slot, Word word, bool isText) {
  Opening::Setting& setting = instance().settings.emplace_back(Opening::Setting{slot, word});
  if (isText) setting.value = takeInput();
}

void startGame(std::uint64_t seed, Word section) {
  Opening opening{section, std::exchange(instance().settings, {})};
  instance().game.emplace(book(), GameOptions{.seed = seed, .opening = std::move(opening)});
}

const char* resumeGame() {
  auto resumed = Playthrough::resume(book(), takeInput());
  if (const auto* error = std::get_if<SaveError>(&resumed))
    return refuse(explain(*error, book(), "{file}"));
  instance().game = std::move(std::get<Playthrough>(resumed));
  return reply({{"notices", game().notices()}, {"namesEdit", game().noticesNameEdit()}});
}

bool isOfAnotherBook() {
  const auto summary = summarizeSave(book(), takeInput());
  const auto* error = std::get_if<SaveError>(&summary);
  return error != nullptr && *error == SaveError::OtherBook;
}

const char* nextEvent() {
  game().run();
  return reply(eventOf(game().machine()));
}

bool choose(std::size_t index) { return game().choose(index); }
bool answerNumber(Word number) { return game().answer(number); }
bool answerText() { return game().answer(takeInput()); }
bool undo() { return game().undo(); }
std::size_t countMoves() { return game().moves(); }
const char* saveGame() { return (instance().reply = game().save()).c_str(); }

const char* describeSection() {
  const format::Section* section = game().machine().section();
  if (section == nullptr) return reply(nullptr);
  return reply(
      {{"name", book().string(section->name())}, {"title", book().string(section->title())}});
}

const char* describeSheet() {
  const Sheet sheet = sheetOf(game().machine());
  EventJson stats = EventJson::array();
  for (const Sheet::Stat& stat : sheet.stats) stats.push_back(jsonOf(stat));
  EventJson inventory = EventJson::array();
  for (const Sheet::Holding& held : sheet.inventory) {
    inventory.push_back({{"name", held.name},
                         {"label", held.label},
                         {"count", held.count},
                         {"description", held.description},
                         {"group", held.group}});
  }
  return reply({{"stats", std::move(stats)},
                {"inventory", std::move(inventory)},
                {"isCutShort", sheet.isCutShort}});
}

const char* describeVariables() {
  EventJson variables = EventJson::array();
  for (const format::Variable* variable : *book().data().variables()) {
    const bool isStat = variable->role() == format::Role::Stat;
    if (variable->is_private() || (!isStat && variable->role() != format::Role::Hidden)) continue;
    const Value value = game().machine().value(*variable);
    variables.push_back({{"name", variable->name()->string_view()},
                         {"library", flatbuffers::GetStringView(variable->owner())},
                         {"isStat", isStat},
                         {"shown", value.shown()},
                         {"value", jsonOf(value)}});
  }
  return reply(variables);
}
}

}  // namespace ff
