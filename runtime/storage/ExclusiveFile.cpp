#include "runtime/storage/ExclusiveFile.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "runtime/system/Destination.h"
#include "runtime/system/StagedFile.h"

namespace ff {

ExclusiveFile::ExclusiveFile(std::filesystem::path path)
    : path_(std::move(path)), isStream_(isStream(path_)) {
  if (!isStream_) lockIfPresent();
}

void ExclusiveFile::replace(std::string_view bytes) {
  if (isStream_) return writeToStream(path_, bytes);
  if (locked_.isOpen()) lockIfPresent();
  StagedFile staged(path_, bytes);
  // It is locked before it has the name, so the name is never free.
  flock(staged.descriptor().number(), LOCK_EX | LOCK_NB);
  if (locked_.isOpen()) {
    staged.commit();
  } else if (!staged.commitIfAbsent()) {
    refuseToShare();
  }
  locked_ = std::move(staged.descriptor());
}

void ExclusiveFile::append(std::string_view bytes) const {
  if (isStream_) return writeToStream(path_, bytes);
  if (!isLocked()) failToWrite(path_, "it has been moved or replaced");
  const off_t size = lseek(locked_.number(), 0, SEEK_END);
  if (locked_.writeAll(bytes)) return;
  const int error = errno;
  failToWrite(path_, ftruncate(locked_.number(), size) == 0 ? error : errno);
}

/// Another player may replace the file between its opening and its locking.
void ExclusiveFile::lockIfPresent() {
  while (!isLocked()) {
    Descriptor file(open(path_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!file.isOpen()) {
      if (errno != ENOENT) failToWrite(path_, errno);
      locked_ = Descriptor();
      return;
    }
    // A file system that has no locks can still keep a game.
    if (flock(file.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) refuseToShare();
    locked_ = std::move(file);
  }
}

/// Whether the locked file is the one that has the name.
bool ExclusiveFile::isLocked() const {
  struct stat held{};
  struct stat named{};
  return fstat(locked_.number(), &held) == 0 && stat(path_.c_str(), &named) == 0 &&
         held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

void ExclusiveFile::refuseToShare() const {
  failToWrite(path_, "another game is using it; stop that one, or name another file");
}

}  // namespace ff
