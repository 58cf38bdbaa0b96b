/* A small player that embeds Turnto. Usage: host BOOK.ffb [SEED]
 * At a question, type an answer, `undo`, `save` or `load`. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <turnto.h>

/* Control codes are left out, since a stranger's book could use them to drive the terminal. */
static void print(const char* before, turnto_text text, const char* after) {
  const unsigned char* bytes = (const unsigned char*)text.data;
  fputs(before, stdout);
  for (size_t at = 0; at < text.size; ++at) {
    const bool starts_c1_code = bytes[at] == 0xC2 && at + 1 < text.size && bytes[at + 1] < 0xA0;
    if (starts_c1_code) {
      ++at;
    } else if (bytes[at] >= ' ' || bytes[at] == '\n') {
      putchar(bytes[at]);
    }
  }
  fputs(after, stdout);
}

static void show_menu(turnto_game* game) {
  int32_t stamina = 0;
  if (turnto_read_number(game, "STAMINA", &stamina) == TURNTO_OK) printf("STAMINA %d\n", stamina);
  const turnto_choice* choice = NULL;
  for (size_t index = 0; (choice = turnto_choice_at(game, index)) != NULL; ++index) {
    printf("%zu", index + 1);
    print(". ", choice->text, choice->is_enabled ? "\n" : " (not now)\n");
  }
}

/* Shows the story up to the next question, or to its end. */
static turnto_event_kind narrate(turnto_game* game) {
  while (true) {
    const turnto_event* event = turnto_advance(game);
    switch (event->kind) {
      case TURNTO_EVENT_SECTION: print("\n== ", event->section, "\n"); break;
      case TURNTO_EVENT_PARAGRAPH: print("", event->text, "\n"); break;
      case TURNTO_EVENT_ROLL: printf("(You roll %d.)\n", event->total); break;
      case TURNTO_EVENT_MENU: show_menu(game); return event->kind;
      case TURNTO_EVENT_ASK_TEXT:
      case TURNTO_EVENT_ASK_NUMBER: print("", event->text, "\n"); return event->kind;
      case TURNTO_EVENT_END: print("The end. ", event->text, "\n"); return event->kind;
      case TURNTO_EVENT_ERROR: print("Error: ", event->text, "\n"); return event->kind;
    }
  }
}

static turnto_status answer(turnto_game* game, turnto_event_kind question, const char* line) {
  if (question == TURNTO_EVENT_ASK_TEXT) return turnto_answer_text(game, line, strlen(line));
  char* rest = NULL;
  const long number = strtol(line, &rest, 10);
  if (rest == line || *rest != '\0' || number != (int32_t)number) return TURNTO_DOES_NOT_FIT;
  if (question == TURNTO_EVENT_MENU) return turnto_choose(game, (size_t)number - 1);
  return turnto_answer_number(game, (int32_t)number);
}

/* A save is only lent, so the host keeps a copy. This one keeps it in memory. */
typedef struct {
  char* bytes;
  size_t size;
} bookmark;

static turnto_status save(turnto_game* game, bookmark* mark) {
  turnto_text json;
  const turnto_status status = turnto_save(game, &json);
  if (status != TURNTO_OK) return status;
  char* copy = realloc(mark->bytes, json.size);
  if (copy == NULL) return TURNTO_OUT_OF_MEMORY;
  *mark = (bookmark){memcpy(copy, json.data, json.size), json.size};
  return TURNTO_OK;
}

static turnto_status load(const turnto_book* book, bookmark mark, turnto_game** game) {
  turnto_game* restored = NULL;
  const turnto_status status = turnto_game_restore(book, mark.bytes, mark.size, &restored);
  if (status != TURNTO_OK) return status;
  turnto_game_close(*game);
  *game = restored;
  return TURNTO_OK;
}

/* False if the book failed. */
static bool play(const turnto_book* book, turnto_game** game) {
  bookmark mark = {NULL, 0};
  char line[1024];
  turnto_event_kind kind = narrate(*game);
  while (kind != TURNTO_EVENT_END && kind != TURNTO_EVENT_ERROR &&
         fgets(line, sizeof line, stdin) != NULL) {
    line[strcspn(line, "\r\n")] = '\0';
    turnto_status status = TURNTO_OK;
    if (strcmp(line, "undo") == 0) {
      status = turnto_undo(*game);
    } else if (strcmp(line, "save") == 0) {
      status = save(*game, &mark);
    } else if (strcmp(line, "load") == 0) {
      status = load(book, mark, game);
    } else {
      status = answer(*game, kind, line);
    }
    if (status != TURNTO_OK) printf("Sorry: %s.\n", turnto_explain(status));
    kind = narrate(*game);
  }
  free(mark.bytes);
  return kind != TURNTO_EVENT_ERROR;
}

int main(int argc, char** argv) {
  if (argc < 2) {
    fputs("Usage: host BOOK.ffb [SEED]\n", stderr);
    return 2;
  }
  const uint64_t seed = argc > 2 ? strtoull(argv[2], NULL, 10) : (uint64_t)time(NULL);
  turnto_book* book = NULL;
  turnto_game* game = NULL;
  turnto_status status = turnto_book_open_file(argv[1], &book);
  if (status == TURNTO_OK) status = turnto_game_start(book, seed, &game);

  int exit_code = 2;
  if (status == TURNTO_OK) {
    print("", turnto_book_cover(book)->title, "\n");
    exit_code = play(book, &game) ? 0 : 1;
  } else {
    fprintf(stderr, "%s: %s\n", argv[1], turnto_explain(status));
  }
  turnto_game_close(game);
  turnto_book_close(book);
  return exit_code;
}
