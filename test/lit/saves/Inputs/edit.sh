# shellcheck shell=bash
# Saves a game of inn.ff, and resumes it after edits. Files go in the current folder.

inputs=$(dirname "${BASH_SOURCE[0]}")
play() { python3 "$inputs/../../flow/Inputs/play.py" "$@" | grep -v -e '^ffvm: ' -e '^~ quit'; }

# save_after ANSWER...
save_after() {
  rm -f game.json
  play "$inputs/inn.ff" "$@" --save game.json >/dev/null
}

# resume_after SED_SCRIPT [ANSWER...]
resume_after() {
  sed "$1" "$inputs/inn.ff" >edited.ff
  ! cmp --silent edited.ff "$inputs/inn.ff" || return
  ffc edited.ff -o edited.ffb 2>/dev/null
  play edited.ffb "${@:2}" --load game.json
}
