#!/bin/sh
# Usage: install.sh install|uninstall
# Without PREFIX it picks a prefix whose bin is on the PATH, and uses sudo only if it must.
set -eu
cd "$(dirname "$0")/.."
umask 022

on_path() { case :$PATH: in *:"$1":* | *:"$1"/:*) ;; *) return 1 ;; esac }

sudo=
if [ -n "${PREFIX:-}" ]; then
	case $PREFIX in \~/*) PREFIX=$HOME${PREFIX#?} ;; esac # sh leaves the tilde in PREFIX=~/x
elif [ -n "${DESTDIR:-}" ] || [ "$(id -u)" = 0 ]; then
	PREFIX=/usr/local
elif on_path "$HOME/.local/bin" || ! command -v sudo >/dev/null; then
	PREFIX=$HOME/.local
else
	PREFIX=/usr/local sudo=sudo
	echo "$HOME/.local/bin is not on your PATH, so this uses sudo for $PREFIX. PREFIX=... chooses another place."
fi
to=${DESTDIR:-}$PREFIX

if [ "$1" = uninstall ]; then
	[ -e "$to/bin/retro" ] || { echo "There is no $to/bin/retro: give the PREFIX that it was installed with." >&2 && exit 1; }
	$sudo rm -f "$to/bin/retro" "$to/share/applications/retro.desktop" "$to"/share/icons/hicolor/*/apps/retro.png \
		"$to/share/bash-completion/completions/retro" "$to/share/zsh/site-functions/_retro" "$to/share/fish/vendor_completions.d/retro.fish"
	echo "Removed retro from $to. Your config and scores stay."
	exit
fi

staged=$(mktemp -d)
trap 'rm -rf "$staged"' EXIT
scripts/stage.sh ./retro "$staged"
# A desktop has a PATH of its own, so its entry gets the full name, if that needs no escaping.
entry=$staged/share/applications/retro.desktop
case $PREFIX in
[!/]* | *[\"\`\$\\%\|\&]*) ;;
*) [ ! -e "$entry" ] || sed -i -e "s|^Exec=.*|Exec=\"$PREFIX/bin/retro\"|" -e "s|^TryExec=.*|TryExec=$PREFIX/bin/retro|" "$entry" ;;
esac
# File by file, so that the folders already there keep their owners and modes.
(cd "$staged" && find . -type f) | while read -r file; do
	mode=644
	case $file in ./bin/*) mode=755 ;; esac
	$sudo mkdir -p "$to/${file%/*}"
	$sudo install -m $mode "$staged/$file" "$to/$file"
done
echo "Installed $to/bin/retro"
[ -n "${DESTDIR:-}" ] || on_path "$PREFIX/bin" || echo "Put it on your PATH with: export PATH=\"$PREFIX/bin:\$PATH\""
