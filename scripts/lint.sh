#!/bin/sh
# Runs the pinned golangci-lint, building it in .tools/ if this machine lacks it.
set -eu
cd "$(dirname "$0")/.."
version=2.15.0

for linter in golangci-lint "$(go env GOPATH)/bin/golangci-lint" .tools/golangci-lint ""; do
	if [ "$("$linter" version --short 2>/dev/null)" = $version ]; then break; fi
done
if [ -z "$linter" ]; then
	echo "Building golangci-lint $version in .tools/, which takes a few minutes."
	GOBIN=$PWD/.tools go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version
	linter=.tools/golangci-lint
fi
echo "golangci-lint run"
exec "$linter" run --allow-parallel-runners --build-tags packaging,bench ./...
