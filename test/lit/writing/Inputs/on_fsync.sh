# shellcheck shell=bash

hook=$PWD.so
cc -shared -fPIC "$(dirname "${BASH_SOURCE[0]}")/on_fsync.c" -o "$hook"

# on_fsync SCRIPT COMMAND...: runs the script in the middle of each of the command's writes.
on_fsync() {
  env --default-signal LD_PRELOAD="$hook" ON_FSYNC="$1" "${@:2}"
}
