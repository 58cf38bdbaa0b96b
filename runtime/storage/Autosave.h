#pragma once

#include <filesystem>

#include "runtime/storage/SaveFiles.h"
#include "runtime/storage/SaveSlots.h"

namespace ff {

/// The slot that one player's game is kept in. While this exists, another player of the same book
/// gets `autosave-2`, and so on.
class Autosave {
 public:
  /// Throws `FileError`.
  explicit Autosave(const SaveSlots& slots);
  ~Autosave();
  Autosave(const Autosave&) = delete;
  Autosave& operator=(const Autosave&) = delete;

  /// A lost game also leaves its last question in a slot, since it ends before it can be undone.
  /// Throws `FileError`.
  void keep(Playthrough& game, const SaveFiles& files, View& view);

  /// Asks whether to go on with the game in the slot, if there is one. If not, that game moves to
  /// the slot `previous`. False if the reader quits instead.
  bool offerToContinue(Playthrough& game, SaveFiles& files, View& view) const;

 private:
  const SaveSlots& slots_;
  std::filesystem::path path_;
  std::string lastSave_;
  int lock_ = -1;
};

}  // namespace ff
