#!/bin/sh
# Usage: setup.sh GROUP...
# Checks Go's version, and the needs.txt lines of each group. With apt it installs
# what is missing, saying so first; elsewhere it names the packages and stops.
set -eu
cd "$(dirname "$0")/.."
groups=" $* "

fail() {
	printf '%s\n' "$@" >&2
	exit 1
}

has() { command -v "$1" >/dev/null; }

check_go() {
	need=$(awk '$1 == "go" { print $2 }' go.mod)
	has go || fail "retro needs Go $need or later, and there is no go on the PATH: get it from https://go.dev/dl/"
	# Asked inside the module, a recent Go fetches a newer one if it is allowed to.
	found=$({ go version 2>/dev/null || (cd / && go version); } | sed -n 's/.*go\([0-9][0-9]*\.[0-9.]*\).*/\1/p')
	oldest=$(printf '%s\n' "$need" "$found" | sort -t . -k 1,1n -k 2,2n -k 3,3n | head -n 1)
	[ "$oldest" = "$need" ] || [ "$found.0" = "$need" ] ||
		fail "retro needs Go $need or later, and this is Go $found: get a newer one from https://go.dev/dl/"
}

met() {
	case $1 in
	command:*) has "${1#*:}" ;;
	library:*) pkg-config --exists "${1#*:}" 2>/dev/null ;;
	dpkg:*) dpkg-query -W -f '${Status}\n' "${1#*:}" 2>/dev/null | grep -q ' ok installed' ;;
	esac
}

# missing prints the packages to install, each after a space.
missing() {
	while read -r group need apt dnf pacman brew; do
		case $groups in *" $group "*) ;; *) continue ;; esac
		case $manager in
		apt-get) package=$apt ;;
		dnf) package=$dnf ;;
		pacman) package=$pacman ;;
		brew) package=$brew ;;
		*) case $need in dpkg:*) package=- ;; *) package=$apt ;; esac ;;
		esac
		[ "$package" = - ] || met "$need" || printf ' %s' "$package"
	done <scripts/needs.txt
}

check_go
manager=unknown
case $(uname -s) in
Darwin)
	xcode-select -p >/dev/null 2>&1 || fail "The window needs a C compiler. Install it, then try again:" "  xcode-select --install"
	manager=brew
	;;
MINGW* | MSYS* | CYGWIN*)
	has gcc || fail "The window needs a C compiler. In MSYS2, install it, then try again:" "  pacman -S mingw-w64-ucrt-x86_64-gcc"
	exit 0
	;;
*)
	for candidate in pacman dnf apt-get; do
		if has $candidate; then manager=$candidate; fi
	done
	;;
esac

packages=$(missing)
[ -n "$packages" ] || exit 0

without="(With none of them, CGO_ENABLED=0 go build ./cmd/retro gives every command but the window.)"
ask="Some system packages are missing. Install them, then try again:"
case $manager in
dnf) fail "$ask" "  sudo dnf install$packages" "$without" ;;
pacman) fail "$ask" "  sudo pacman -S --needed$packages" "$without" ;;
brew) fail "$ask" "  brew install$packages" ;;
unknown) fail "$ask" "  your system's equivalents of Debian's$packages" "$without" ;;
esac

sudo=
if [ "$(id -u)" != 0 ]; then
	has sudo || fail "$ask" "  as root: apt-get update && apt-get install$packages" "$without"
	sudo=sudo
fi
echo "Installing missing system packages with ${sudo:+sudo }apt-get:$packages"
# One unreachable source fails the update, though the others may have all that we need.
$sudo apt-get -qq update || true
# shellcheck disable=SC2086 # a word for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=120 install --no-install-recommends $packages ||
	fail "$ask" "  ${sudo:+sudo }apt-get install$packages" "$without"

packages=$(missing)
[ -z "$packages" ] || fail "Installed, but still not found:$packages. Check PATH and PKG_CONFIG_PATH."
