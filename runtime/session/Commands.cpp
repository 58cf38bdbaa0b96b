// What a reader can type at a question.

#include <fmt/format.h>

#include "runtime/input/ParsedReply.h"
#include "runtime/session/Session.h"
#include "runtime/support/TypedNumber.h"
#include "runtime/support/Unicode.h"
#include "runtime/system/Files.h"

namespace ff {
namespace {

constexpr std::string_view kHelp =
    "Type a choice's number, or its key if it shows one in brackets. You can also type:\n"
    "  inv        to see your character sheet and what you carry\n"
    "  undo       to take back your last answer\n"
    "  save NAME  to keep the game under a name, which you may leave out\n"
    "  load NAME  to go back to it\n"
    "  saves      to see the names\n"
    "  help       to see this again\n"
    "  quit       to stop playing";

constexpr std::string_view kUnnamedSlot = "quick";

std::string whatFits(const Machine& game) {
  const State& state = game.state();
  if (state.signal == Signal::AskText) return "That answer is too long.";
  if (state.signal == Signal::AskNumber) {
    return fmt::format("Type a number from {} to {}.", state.question.min, state.question.max);
  }
  if (game.menu().size() == 1) return "Type 1 to go on, or help.";
  return fmt::format("Type a number from 1 to {}, or help.", game.menu().size());
}

/// The slot of that name, or else one whose name differs only in the script of its digits.
std::filesystem::path slotToLoad(const SaveSlots& slots, std::string_view name) {
  std::filesystem::path exact = slots.pathOf(name);
  std::error_code ignored;
  if (std::filesystem::exists(exact, ignored)) return exact;
  const std::string wanted = withAsciiDigits(exact.filename().string());
  for (const auto& file : std::filesystem::directory_iterator(exact.parent_path(), ignored)) {
    if (withAsciiDigits(file.path().filename().string()) == wanted) return file.path();
  }
  return exact;
}

}  // namespace

bool Session::takeReply() {
  while (const std::optional<std::string> typed = view_.readReply()) {
    const auto [status, reply] = parseReply(game(), *typed);
    if (status == ReplyStatus::Taken && perform(reply)) return true;

    const std::string words = unicode::folded(*typed);
    const std::string_view word = std::string_view(words).substr(0, words.find(' '));
    if (status == ReplyStatus::Disabled) {
      view_.advise("That choice is not open to you.");
    } else if (words == "quit") {
      break;
    } else if (runCommand(word, unicode::trim(std::string_view(words).substr(word.size())))) {
      return true;
    }
    view_.askAgain(game());
  }
  return false;
}

bool Session::runCommand(std::string_view word, std::string_view name) {
  const auto is = [&](std::string_view command) { return word == command && name.empty(); };
  try {
    if (word == "load") return load(name.empty() ? kUnnamedSlot : name);
    if (word == "save") {
      saveAs(name.empty() ? kUnnamedSlot : name);
    } else if (is("saves")) {
      listSaves();
    } else if (is("undo")) {
      if (perform(Replayer::Undo{})) return true;
      view_.advise(game_.moves() == 0 ? "There is nothing to undo."
                                      : "The saved game goes back no further.");
    } else if (is("inv") || is("i") || is("inventory")) {
      view_.showSheet(game());
    } else {
      view_.advise(is("help") || is("?") || is("؟") ? kHelp : whatFits(game()));
    }
  } catch (const FileError& error) {
    view_.advise(fmt::format("Nothing has changed: {}.", error.what()));
  }
  return false;
}

void Session::saveAs(std::string_view name) {
  if (name.starts_with(SaveSlots::kAutosave) || name == SaveSlots::kPrevious ||
      name == SaveSlots::kLastChoice)
    throw FileError("that name is for a game that is saved as you go; choose another");
  const std::filesystem::path path = slots_.pathOf(name);
  slots_.makeFolder();
  files_.prepareToOverwrite(path, /*keepsAnyGame=*/false);
  files_.write(path, game_.save());
  view_.advise(fmt::format("Saved. To come back here, type `load{}{}`.",
                           name == kUnnamedSlot ? "" : " ", name == kUnnamedSlot ? "" : name));
}

bool Session::load(std::string_view name) {
  const std::filesystem::path path = slotToLoad(slots_, name);
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) {
    if (name != kUnnamedSlot) view_.advise(fmt::format("No game is saved as `{}`.", name));
    listSaves();
    return false;
  }
  game_ = files_.load(path, /*mayBeOverwritten=*/true);
  view_.startAfresh();
  if (recorder_) recorder_->add(Recorder::lineFor(game(), Replayer::Load{game_.save()}));
  return true;
}

void Session::listSaves() {
  constexpr std::size_t kMostListed = 100;
  const std::vector<SaveSlots::Entry> entries = slots_.list(kMostListed);
  std::string list = entries.empty() ? "This book has no saved games."
                                     : "To go back to one of these, type `load` and its name:";
  for (const auto& [name, progress] : entries) list += fmt::format("\n  {}: {}", name, progress);
  view_.advise(list);
}

}  // namespace ff
