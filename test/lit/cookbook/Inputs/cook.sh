#!/bin/bash
# Plays a recipe from the cookbook. Usage: cook.sh PROJECT SCRATCH NAME [PLAY.PY'S ARGUMENTS...]
set -euo pipefail
project=$1 scratch=$2 name=$3
shift 3

mkdir -p "$scratch"
sed -n "/^\`\`\`ff $name.ff\$/,/^\`\`\`\$/{//!p}" "$project/docs/cookbook.md" >"$scratch/$name.ff"
ffc fmt --check "$scratch/$name.ff" >&2
python3 "$project/test/lit/flow/Inputs/play.py" "$scratch/$name.ff" "$@"
