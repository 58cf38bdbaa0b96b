#pragma once

#include "runtime/game/Autosave.h"
#include "runtime/game/Keeper.h"
#include "runtime/game/Recording.h"

namespace ff {

struct SittingOptions {
  Beginning beginning;
  std::int64_t stepLimit = kDefaultStepLimit;
  std::optional<std::string> saveFile;
  std::optional<std::string> loadFile;
  std::optional<std::string> recordFile;
  std::optional<std::string> replayFile;
  bool autosaves = false;
};

/// A reader's time with one book: the game, the commands typed at its menus, and its files.
class Sitting {
 public:
  /// Throws if a file or a flag cannot be used, before anything is played.
  Sitting(const Book& book, SittingOptions options, View& view);

  /// Until the game is over or the reader quits. Throws `ReplayError` and `FileError`.
  void play();

  const Machine& game() const { return game_.machine(); }
  /// Whether the files that were asked for hold the whole game.
  bool isKept() const { return keeper_.isUpToDate(); }

 private:
  void lockFiles();
  Playthrough begin();
  Playthrough resumeRecorded(const std::string& save);
  bool startAutosaving();
  void startKeeping();

  Signal narrate();
  /// Each is false if the game has not moved.
  bool takeReply();
  bool obey(std::string_view word, std::string_view name);
  bool perform(const Replay::Deed& deed);
  void replayNextDeed();

  void saveAs(std::string_view name);
  bool load(std::string_view name);
  void listSaves();

  const Book& book_;
  SittingOptions options_;
  View& view_;
  Slots slots_;
  SaveFiles files_;
  Keeper keeper_;
  std::optional<ExclusiveFile> saveFile_;
  std::optional<Replay> replay_;
  std::optional<Recorder> recorder_;
  std::optional<Autosave> autosave_;
  Playthrough game_;
};

}  // namespace ff
