# "make help" lists the targets. Each one installs the system packages that it needs.

# Go's own installer puts it here, and sudo leaves that off the PATH.
export PATH := $(PATH):/usr/local/go/bin

.PHONY: build run install uninstall test lint bench web serve dist test-dist clean help

build: ## build ./retro
	@scripts/setup.sh build
	@test -e retro || echo "Building retro. The first build is slow: the OpenGL bindings take a few minutes."
	CGO_ENABLED=1 go build -o . ./cmd/retro

run: build ## build, write a retro.toml if there is none, and open the window
	@scripts/run.sh

install: build ## put retro on the PATH, with completions and a desktop entry (PREFIX=, DESTDIR=)
	@scripts/install.sh install

uninstall: ## remove what install put there
	@scripts/install.sh uninstall

test: ## run the tests (TESTFLAGS=-race for the race detector)
	@scripts/setup.sh build test
	CGO_ENABLED=1 go test -timeout 1h $(TESTFLAGS) ./...

lint: ## run go vet and golangci-lint
	@scripts/setup.sh build
	go vet -tags packaging,bench ./...
	@scripts/lint.sh

bench: build ## measure speed beside DOSBox, and the window's steadiness (Linux; TESTFLAGS='-run Styles' for one table)
	@scripts/setup.sh test bench
	@go test -C internal/testkit/bench -tags bench -count 1 -timeout 1h $(TESTFLAGS)

web: ## build the web site in dist/web
	CGO_ENABLED=0 go run ./packaging/site dist/web

serve: ## build the web site, and open it in your browser
	CGO_ENABLED=0 go run ./packaging/site -serve dist/web

dist: ## build the Linux archive, .deb, static headless binary, Windows zip and web site in dist/
	@scripts/setup.sh build dist
	@scripts/dist.sh

test-dist: dist ## install from each of those, and from a clone, and run what was installed
	@scripts/setup.sh test test-dist
	go test -tags packaging -count 1 -timeout 30m $(TESTFLAGS) ./packaging

clean: ## remove what was built; retro.toml stays
	rm -rf retro retro.exe dist .tools

help: ## list the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-10s %s\n", $$1, $$2 }' Makefile
