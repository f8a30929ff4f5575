#!/bin/sh
# Prints the licence of Go and of every module that is linked into retro, on any system.
set -eu
cd "$(dirname "$0")/.."

section() { printf '\n%s\n%s\n\n' "$1" ================================================================================; }

echo "retro is built with the following, each under its own licence."
echo "It is based in part on the work of the FreeType Team (https://freetype.org). Of the two"
echo "licences that github.com/golang/freetype offers, retro uses the FreeType License."
section "Go $(go env GOVERSION)"
root=$(go env GOROOT)
cat "$root/LICENSE" 2>/dev/null || cat /usr/share/doc/golang-*-src/copyright # Debian moves it

modules=$(for system in linux windows; do
	GOOS=$system CGO_ENABLED=1 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/retro
done)
echo "$modules" | sort -u | while read -r module version folder; do
	# At any depth, because GLFW's C source and the fonts have licences of their own.
	files=$(cd "$folder" && find . -name testdata -prune -o -type f ! -name '*.go' \
		\( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -path './licenses/*' -o -path '*/gofont/ttfs/README' \) -print | sort)
	[ -n "$files" ] || { echo "$module has no licence file" >&2 && exit 1; }
	echo "$files" | while read -r file; do
		section "$module $version: ${file#./}"
		cat "$folder/$file"
	done
done
