#include "runtime/game/Sitting.h"

#include <fmt/format.h>

#include "runtime/support/Destination.h"
#include "runtime/support/Files.h"

namespace ff {
namespace {

bool isSameFile(const std::optional<std::string>& a, const std::optional<std::string>& b) {
  if (!a || !b) return false;
  std::error_code ignored;
  const auto placeOf = [&](const std::string& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(followLinks(path), ignored),
                                             ignored);
  };
  return placeOf(*a) == placeOf(*b);
}

std::string typedFor(const Replay::Deed& deed) {
  const auto* reply = std::get_if<Reply>(&deed);
  if (reply == nullptr) return std::holds_alternative<Replay::Undo>(deed) ? "undo" : "load";
  if (const auto* pick = std::get_if<Pick>(reply)) return std::to_string(pick->index + 1);
  if (const auto* number = std::get_if<Word>(reply)) return std::to_string(*number);
  return std::get<std::string>(*reply);
}

}  // namespace

Sitting::Sitting(const Book& book, SittingOptions options, View& view)
    : book_(book),
      options_(std::move(options)),
      view_(view),
      slots_(book),
      files_(book, options_.stepLimit, view),
      keeper_(view),
      game_(begin()) {
  if (options_.saveFile && !isSameFile(options_.loadFile, options_.saveFile))
    files_.makeWayAt(*options_.saveFile, /*keepsAnyGame=*/true);
}

void Sitting::lockFiles() {
  if (isSameFile(options_.saveFile, options_.recordFile))
    throw std::invalid_argument("a save and a recording each need a file of their own");
  if (options_.saveFile) saveFile_.emplace(*options_.saveFile);
  if (options_.recordFile) recorder_.emplace(*options_.recordFile);
}

Playthrough Sitting::begin() {
  // First, so that no other game can add to a file after this one has read it.
  lockFiles();
  if (options_.loadFile)
    return files_.load(*options_.loadFile, isSameFile(options_.loadFile, options_.saveFile));
  if (options_.replayFile) {
    replay_ = Replay::open(*options_.replayFile, book_);
    options_.beginning = replay_->beginning();
    if (!replay_->isOfThisEdition())
      view_.advise("The book has changed since this game was recorded, so it may go differently.");
  }
  const Beginning& beginning = options_.beginning;
  if (beginning.save) return resumeRecorded(*beginning.save);
  return {book_,
          {beginning.seed, beginning.dice, options_.stepLimit, beginning.opening.resolve(book_)}};
}

Playthrough Sitting::resumeRecorded(const std::string& save) {
  auto resumed = Playthrough::resume(book_, save, options_.stepLimit);
  if (const auto* error = std::get_if<SaveError>(&resumed))
    replay_->giveUp(fmt::format("the game that it loads {}", explain(*error)));
  for (const std::string& notice : std::get<Playthrough>(resumed).notices()) view_.advise(notice);
  return std::get<Playthrough>(std::move(resumed));
}

/// False if the reader quits instead.
bool Sitting::startAutosaving() {
  try {
    autosave_.emplace(slots_);
  } catch (const FileError& error) {
    view_.advise(fmt::format("This game will not be saved as you go: {}.", error.what()));
    return true;
  }
  keeper_.add(Keeper::Need::Courtesy, [this] { autosave_->keep(game_, files_, view_); });
  return autosave_->offerToContinue(game_, files_, view_);
}

void Sitting::startKeeping() {
  if (options_.saveFile) {
    keeper_.add(Keeper::Need::AskedFor, [this] {
      // It stays at the last question, from which the game can still go on.
      const Signal signal = game().state().signal;
      if (signal != Signal::Finished && signal != Signal::Failed)
        files_.write(*saveFile_, game_.save());
    });
  }
  if (recorder_) {
    Beginning beginning = options_.beginning;
    if (game_.moves() > 0 || options_.loadFile || !game_.notices().empty())
      beginning = {.save = game_.save()};
    recorder_->begin(book_, beginning);
    keeper_.add(Keeper::Need::AskedFor, [this] { recorder_->flush(); });
  }
}

void Sitting::play() {
  if (options_.autosaves && !startAutosaving()) return;
  startKeeping();
  while (true) {
    const Signal signal = narrate();
    const bool isOver = signal == Signal::Finished || signal == Signal::Failed;
    if (replay_ && !replay_->isOver()) {
      // No file is written meanwhile, since the recording may be one of them.
      if (isOver) replay_->giveUp("the game now ends after this line");
      replayNextDeed();
      continue;
    }
    game_.keepUp();
    keeper_.update();
    if (isOver) return;
    if (!takeReply()) return view_.showQuit(game());
  }
}

Signal Sitting::narrate() {
  while (true) {
    const Signal signal = game_.run();
    view_.show(game());
    if (!isNarration(signal)) return signal;
  }
}

void Sitting::replayNextDeed() {
  const Replay::Deed deed = replay_->next(game());
  view_.showReply(typedFor(deed));
  if (!perform(deed)) replay_->giveUp("the game cannot do what this line says");
}

bool Sitting::perform(const Replay::Deed& deed) {
  const std::string line = recorder_ ? Recorder::lineFor(game(), deed) : "";
  if (const auto* reply = std::get_if<Reply>(&deed)) {
    if (!game_.take(*reply)) return false;
  } else if (const auto* load = std::get_if<Replay::Load>(&deed)) {
    game_ = resumeRecorded(load->save);
  } else if (!game_.undo()) {
    return false;
  }
  if (!std::holds_alternative<Reply>(deed)) view_.startAfresh();
  if (recorder_) recorder_->add(line);
  return true;
}

}  // namespace ff
