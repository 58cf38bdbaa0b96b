// Preloaded, it runs the shell command in $ON_FSYNC in place of each fsync, and fails if that does.
// $FLUSHED names the file. So a test can act in the middle of a write, without a race.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int fsync(int descriptor) {
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/fd/%d", getpid(), descriptor);
  setenv("FLUSHED", path, 1);
  unsetenv("LD_PRELOAD");
  // `system` would ignore Ctrl-C meanwhile. The command is the test's own.
  if (pclose(popen(getenv("ON_FSYNC"), "w")) == 0) return 0;
  errno = ENOSPC;
  return -1;
}
