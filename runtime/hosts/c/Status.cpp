#include <turnto.h>

const char* turnto_explain(turnto_status status) {
  switch (status) {
    case TURNTO_OK: return "done";
    case TURNTO_OUT_OF_MEMORY: return "there is not enough memory";
    case TURNTO_CANNOT_READ: return "the file cannot be read";
    case TURNTO_NOT_A_BOOK: return "this is not a compiled book";
    case TURNTO_NOT_A_SAVE: return "this is not a saved game";
    case TURNTO_DAMAGED: return "this is damaged or cut short";
    case TURNTO_TOO_NEW: return "this was made by a newer release of Turnto";
    case TURNTO_OTHER_BOOK: return "this was saved from another book";
    case TURNTO_CANNOT_RESUME: return "the book no longer leads to any question";
    case TURNTO_DOES_NOT_FIT: return "that answer does not fit the question";
    case TURNTO_NOTHING_TO_UNDO: return "there is nothing to undo";
    case TURNTO_UNKNOWN_NAME: return "the book has nothing of that name";
    case TURNTO_NOT_A_NUMBER: return "that value is not a number";
  }
  return "unknown status";
}

const char* turnto_version() { return FF_VERSION; }
