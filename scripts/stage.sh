#!/bin/sh
# Usage: stage.sh BINARY FOLDER
# Lays retro out in FOLDER as it is installed under a prefix such as /usr.
set -eu
binary=$1 share=$2/share
umask 022

mkdir -p "$2/bin" "$share/bash-completion/completions" "$share/zsh/site-functions" "$share/fish/vendor_completions.d"
install -m 755 "$binary" "$2/bin/retro"
"$binary" completion bash >"$share/bash-completion/completions/retro"
"$binary" completion zsh >"$share/zsh/site-functions/_retro"
"$binary" completion fish >"$share/fish/vendor_completions.d/retro.fish"

if [ "$(uname -s)" = Linux ]; then
	mkdir -p "$share/applications"
	install -m 644 packaging/retro.desktop "$share/applications"
	go run ./packaging/icon "$share/icons/hicolor"
fi
