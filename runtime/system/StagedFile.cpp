#include "runtime/system/StagedFile.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <optional>
#include <random>

#include "runtime/system/Destination.h"

namespace ff {
namespace {

namespace fs = std::filesystem;

/// Nothing if there is no such file yet.
std::optional<struct stat> statusOfReplaceable(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    if (errno != ENOENT) failToWrite(path, errno);
    return std::nullopt;
  }
  if (S_ISDIR(status.st_mode)) failToWrite(path, EISDIR);
  if (isStream(path)) failToWrite(path, "it is a device or a pipe, not a file");
  // A rename asks only the folder for permission, and `access` lets root write anything.
  if ((status.st_mode & 0222) == 0) failToWrite(path, "it is read-only");
  if (access(path.c_str(), W_OK) != 0) failToWrite(path, errno);
  return status;
}

}  // namespace

StagedFile::StagedFile(fs::path path, std::string_view bytes)
    : path_(std::move(path)),
      target_(followLinks(path_)),
      temporary_(target_.parent_path() / fmt::format(".ff-{:08x}.tmp", std::random_device()())) {
  const std::optional<struct stat> earlier = statusOfReplaceable(path_);
  descriptor_ = Descriptor(
      open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, earlier ? 0600 : 0666));
  if (!descriptor_.isOpen()) failToWrite(path_, errno);
  if (earlier) {
    // Only root can give a file away, and some file systems have no permissions.
    std::ignore = fchown(descriptor_.number(), earlier->st_uid, earlier->st_gid);
    fchmod(descriptor_.number(), earlier->st_mode & 0777);
  }
  if (descriptor_.writeAll(bytes) && fsync(descriptor_.number()) == 0) return;
  const int error = errno;
  unlink(temporary_.c_str());
  failToWrite(path_, error);
}

StagedFile::~StagedFile() { unlink(temporary_.c_str()); }

void StagedFile::commit() const {
  if (rename(temporary_.c_str(), target_.c_str()) != 0) failToWrite(path_, errno);
  flushFolder();
}

bool StagedFile::commitIfAbsent() const {
  if (link(temporary_.c_str(), target_.c_str()) == 0) {
    flushFolder();
    return true;
  }
  // Some file systems have no links.
  if (std::error_code ignored; fs::exists(target_, ignored)) return false;
  commit();
  return true;
}

/// Until the folder is flushed, a power cut could undo the rename. The file has changed whether or
/// not this works.
void StagedFile::flushFolder() const {
  const Descriptor folder(open((target_.parent_path() / ".").c_str(), O_RDONLY | O_CLOEXEC));
  fsync(folder.number());
}

}  // namespace ff
