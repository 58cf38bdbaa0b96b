# shellcheck shell=bash
# Shell functions for tests that pin an exit code, and the stream that the output goes to.

# answers CODE COMMAND...: passes on its standard output. Its standard error must be empty.
answers() {
  local code=$1 status=0
  shift
  "$@" 2>stderr.txt || status=$?
  test "$status" -eq "$code" && diff /dev/null stderr.txt >&2
}

# complains CODE COMMAND...: passes on its standard error. Its standard output must be empty.
complains() {
  local code=$1 status=0
  shift
  { "$@" >stdout.txt; } 2>&1 || status=$?
  test "$status" -eq "$code" && diff /dev/null stdout.txt >&2
}

# exactly FILE PREFIX: standard input has the lines that FILE gives under PREFIX, and no others.
exactly() {
  FileCheck "$1" --check-prefix="$2" --match-full-lines --implicit-check-not='{{[^[:space:]]}}'
}
