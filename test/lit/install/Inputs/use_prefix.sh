#!/usr/bin/env bash
# Uses an installed Turnto as a writer and a programmer would, in the current folder.
# Usage: use_prefix.sh PREFIX
set -euo pipefail
prefix=$1
examples=$prefix/share/turnto/examples

"$prefix/bin/ffc" new ford
"$prefix/bin/ffc" ford/book.ff -o ford.ffb
"$prefix/bin/ffvm" ford.ffb --json </dev/null | grep '"event":"menu"'
"$prefix/bin/ffc" export ford/book.ff --to html -o ford.html

mkfifo address
"$prefix/bin/ffc" studio ford --no-browser >address &
studio=$!
trap 'kill $studio' EXIT
head --lines 1 address | grep '^http://127.0.0.1:'

"$prefix/bin/ffc" "$examples/short-weight/book.ff" -o short-weight.ffb
cmp short-weight.ffb "$prefix/share/turnto/books/short-weight.ffb"
test -f "$prefix/share/doc/turnto/docs/../examples/duel.ff"

cmake -S "$examples/host" -B with-cmake -G Ninja -DCMAKE_PREFIX_PATH="$prefix"
cmake --build with-cmake
with-cmake/host short-weight.ffb </dev/null | grep --line-regexp 'Short Weight'

read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs turnto)
cc "$examples/host/host.c" "${flags[@]}" -o with-pkg-config
LD_LIBRARY_PATH=$prefix/lib ./with-pkg-config short-weight.ffb </dev/null |
  grep --line-regexp 'Short Weight'
