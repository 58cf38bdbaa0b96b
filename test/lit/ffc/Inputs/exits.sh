# shellcheck shell=bash
# Shell functions for tests that pin an exit code, and the stream that the output goes to.

has_exited_with() {
  (($1 == $2)) || ! echo "the exit code is $2, not $1" >&2
}

# answers CODE COMMAND...: passes on its standard output. Its standard error must be empty.
answers() {
  local code=$1 status=0
  shift
  "$@" 2>stderr.txt || status=$?
  diff /dev/null stderr.txt >&2 && has_exited_with "$code" "$status"
}

# complains CODE COMMAND...: passes on its standard error. Its standard output must be empty.
complains() {
  local code=$1 status=0
  shift
  { "$@" >stdout.txt; } 2>&1 || status=$?
  diff /dev/null stdout.txt >&2 && has_exited_with "$code" "$status"
}

# exactly FILE PREFIX: standard input has the lines that FILE gives under PREFIX, and no others.
exactly() {
  FileCheck "$1" --check-prefix="$2" --match-full-lines --implicit-check-not='{{[^[:space:]]}}'
}
