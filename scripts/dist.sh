#!/usr/bin/env bash
# Builds the release files in dist/. It needs Debian or Ubuntu, whose dpkg works out the dependencies.
set -euo pipefail
cd "$(dirname "$0")/.."
umask 022

if [ "$(uname -s)" != Linux ] || ! dpkg-query -W libc6 >/dev/null 2>&1; then
	echo "make dist needs Debian or Ubuntu. To build for this machine alone, use make install." >&2
	exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/dist"
SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || date +%s)}
export SOURCE_DATE_EPOCH

# build FILE [LINKER FLAGS]
build() { go build -trimpath -ldflags "-s -w ${2:-}" -o "$work/$1" ./cmd/retro; }

# documents FOLDER
documents() {
	mkdir -p "$1"
	cp -R README.md CHANGELOG.md CONTRIBUTING.md LICENSE docs "$work/THIRD-PARTY-LICENSES.txt" "$1"
	# The source does not come along, so a link into it becomes words.
	sed -i -E -e 's|\[`?([^][`]+)`?\]\(\.\./\1\)|`\1`|g' -e 's|\[([^][]+)\]\(\.\./([^)]+)\)|\1 (`\2` in the source)|g' "$1"/docs/*.md
}

# settle FOLDER: the same source then gives the same bytes, whoever builds it and when.
settle() {
	chmod -R u+w,go-w,a+rX "$1"
	find "$1" -exec touch -d "@$SOURCE_DATE_EPOCH" {} +
}

# archive NAME
archive() {
	documents "$work/$1"
	settle "$work/$1"
	tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -c "$1" | gzip -9n >"$work/dist/$1.tar.gz"
}

linux_archive() {
	scripts/stage.sh "$work/retro" "$work/retro-$version-linux-$arch"
	archive "retro-$version-linux-$arch"
}

headless_archive() {
	CGO_ENABLED=0 build "retro-$version-linux-$arch-headless/retro"
	archive "retro-$version-linux-$arch-headless"
}

debian_package() {
	local root=$work/deb doc=$work/deb/usr/share/doc/retro linked
	scripts/stage.sh "$work/retro" "$root/usr"
	mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
	documents "$doc"
	cat LICENSE "$work/THIRD-PARTY-LICENSES.txt" >"$doc/copyright"
	rm "$doc/THIRD-PARTY-LICENSES.txt"

	mkdir "$work/debian" "$root/DEBIAN"
	touch "$work/debian/control" # dpkg-shlibdeps wants a source package
	linked=$(cd "$work" && dpkg-shlibdeps -O deb/usr/bin/retro 2>"$work/log") || { cat "$work/log" >&2 && exit 1; }
	sed -e "s/@VERSION@/$version/" -e "s/@ARCH@/$(dpkg --print-architecture)/" -e "s/@LINKED@/${linked#*=}/" \
		-e "s/@SIZE@/$(du -sk --apparent-size "$root/usr" | cut -f 1)/" -e '/^#/d' packaging/control >"$root/DEBIAN/control"
	(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
	settle "$root"
	dpkg-deb --root-owner-group -Zxz --build "$root" "$work/dist" >/dev/null
}

windows_zip() {
	local name=retro-$version-windows-amd64
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc build "$name/retro.exe" -extldflags=-static
	documents "$work/$name"
	cp /usr/share/doc/mingw-w64-common/copyright "$work/$name/MINGW-W64-LICENSES.txt" ||
		{ echo "The zip needs mingw-w64's licences: reinstall mingw-w64-common with its documentation." >&2 && exit 1; }
	"$work/retro" completion powershell >"$work/$name/retro-completion.ps1"
	settle "$work/$name"
	(cd "$work" && find "$name" | sort | TZ=UTC zip -qX9 "dist/$name.zip" -@)
}

web_zip() {
	CGO_ENABLED=0 go run ./packaging/site "$work/dist/web" >/dev/null
	settle "$work/dist/web"
	(cd "$work/dist/web" && find . -type f | sort | TZ=UTC zip -qX9 "../retro-$version-web.zip" -@)
}

echo "Building for Linux, Windows and the web. The first time, the OpenGL bindings take a few minutes for each."
CGO_ENABLED=1 build retro
version=$("$work/retro" --version | cut -d ' ' -f 2)
arch=$(go env GOARCH)
CGO_ENABLED=0 go run ./packaging/licences >"$work/THIRD-PARTY-LICENSES.txt"
linux_archive
headless_archive
debian_package
windows_zip
web_zip
(cd "$work/dist" && sha256sum retro* >SHA256SUMS)

rm -rf dist
mv "$work/dist" dist
du -sh dist/*
