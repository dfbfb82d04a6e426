#!/usr/bin/env bash
# Runs the built CLI under Wine, with the Windows builds of Node and Codex. Arguments go to vitest.
set -euo pipefail
cd "$(dirname "$0")/../.."

NODE=22
# Later versions take a kind of file lock that Wine 8 lacks.
CODEX=0.144.6

for program in wine x86_64-w64-mingw32-ld micromamba; do
  if ! command -v "$program" >/dev/null; then
    echo "This check needs $program. CONTRIBUTING.md says where to get it." >&2
    exit 1
  fi
done

export WINDOWS_PROGRAMS="$PWD/node_modules/.cache/windows/node-$NODE-codex-$CODEX"
if [ ! -e "$WINDOWS_PROGRAMS/complete" ]; then
  rm -rf "$WINDOWS_PROGRAMS"
  micromamba create -y -q -p "$WINDOWS_PROGRAMS/node" --platform win-64 --no-deps -c conda-forge "nodejs=$NODE"
  npm install --silent --prefix "$WINDOWS_PROGRAMS/npm" --os win32 --cpu x64 --ignore-scripts --no-bin-links \
    --no-audit "@openai/codex@$CODEX"
  touch "$WINDOWS_PROGRAMS/complete"
fi

node_modules/.bin/vitest run --config tooling/windows/vitest.config.ts "$@"
