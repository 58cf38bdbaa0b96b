# shellcheck shell=bash
# Drives a program in a real terminal, on a tmux server of the test's own.

terminal() { tmux -u -f /dev/null -S "$socket" "$@"; }

# open_terminal COLUMNS COMMAND
open_terminal() {
  socket=$(mktemp -u)
  trap 'terminal kill-server; rm -f "$socket"' EXIT
  terminal new-session -d -x "$1" -y 50 "$2; echo \"exit code \$?\"; sleep 120"
}

# Waits until the screen shows the text. The test's time limit ends a wait that is in vain.
await() {
  until terminal capture-pane -p | grep -qF -- "$1"; do sleep 0.05; done
}

# Waits until the program is reading, since keys that come earlier are not edited.
type_keys() {
  until terminal capture-pane -p | grep -v '^$' | tail -n 1 | grep -qx '>'; do sleep 0.05; done
  terminal send-keys "$@"
}
