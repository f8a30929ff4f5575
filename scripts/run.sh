#!/usr/bin/env bash
# Opens the window, or shows a headless run where no window can open.
set -euo pipefail
cd "$(dirname "$0")/.."

[ -e retro.toml ] || [ -L retro.toml ] || ./retro config init

if [ -z "${DISPLAY:-}" ] && [ "$(uname -s)" = Linux ]; then
	echo "There is no display here (DISPLAY is not set), so the window cannot open."
else
	# A display that is named may still be gone, or lack OpenGL. Then retro names --headless.
	messages=$(mktemp)
	trap 'rm -f "$messages"' EXIT
	status=0
	{ ./retro 2>&1 >&3 | tee -i "$messages" >&2; } 3>&1 || status=$?
	if [ $status != 1 ] || ! grep -q -e --headless "$messages"; then
		exit $status
	fi
fi

printf '%s\n' "Here is a headless run instead:" "" "\$ ./retro compare --headless"
./retro compare --headless
printf '%s\n' "" "Try also: ./retro run letter --headless --for 1h --hz 60"
