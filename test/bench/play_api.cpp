// Plays the benchmark's book at random through the C API, taking every paragraph and every label,
// and prints how many games were won.
// Usage: play_api book.ffb GAMES text|text-and-dice

#include <turnto.h>

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <random>
#include <string>

namespace {

void require(turnto_status status) {
  if (status == TURNTO_OK) return;
  std::cerr << "play_api: " << turnto_explain(status) << '\n';
  std::exit(1);
}

/// True if the game is won.
bool play(turnto_game* game, std::minstd_rand& random, std::uint64_t& bytes) {
  while (true) {
    const turnto_event* event = turnto_advance(game);
    if (event->kind == TURNTO_EVENT_PARAGRAPH) bytes += event->text.size;
    if (event->kind == TURNTO_EVENT_END) return event->outcome == TURNTO_OUTCOME_WIN;
    if (event->kind < TURNTO_EVENT_MENU) continue;

    for (std::size_t index = 0; index < event->choice_count; ++index) {
      bytes += turnto_choice_at(game, index)->text.size;
    }
    // Anything but a menu refuses this.
    require(turnto_choose(game, random() * event->choice_count / std::minstd_rand::modulus));
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 4) {
    std::cerr << "usage: play_api book.ffb GAMES text|text-and-dice\n";
    return 2;
  }
  turnto_book* book = nullptr;
  require(turnto_book_open_file(argv[1], &book));
  const bool skipsRolls = std::string(argv[3]) == "text";
  std::minstd_rand random;
  std::uint64_t wins = 0;
  std::uint64_t bytes = 0;
  for (std::uint64_t seed = std::stoull(argv[2]); seed > 0; --seed) {
    turnto_game* game = nullptr;
    require(turnto_game_start(book, seed, &game));
    turnto_skip_rolls(game, skipsRolls);
    wins += static_cast<int>(play(game, random, bytes));
    turnto_game_close(game);
  }
  turnto_book_close(book);
  std::cout << wins << " wins, " << bytes << " bytes of text\n";
}
