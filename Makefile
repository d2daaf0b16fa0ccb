PREFIX  ?= $(HOME)/.local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null)
NAME     = benchwatch-$(or $(VERSION),dev)-$(shell go env GOOS)-$(shell go env GOARCH)
LDFLAGS  = -s -w -X benchwatch/internal/version.version=$(VERSION)

.PHONY: demo run test test-long test-install axe build lint bench install dist clean

demo: build ## the whole pipeline on fictional data; needs no network
	@bin/benchwatch demo

run: build ## the same on the live sources
	@bin/benchwatch run
	@echo
	@bin/benchwatch ask top

test: ## the race detector would otherwise wait a second at the end of each package
	GORACE=atexit_sleep_ms=0 go test -race -short -timeout 30m ./...

test-long: ## also the recorded days, a simulated year and the site in a browser, without the race detector
	go test -timeout 30m ./...

test-install: ## `make install` and `make dist`, from a clone of the last commit
	.ci/install

axe: ## for the site's accessibility test, which skips without it
	npm install --silent --no-save --prefix bin axe-core@4.14.1

build:
	@go build -trimpath -ldflags '$(LDFLAGS)' -o bin/benchwatch ./cmd/benchwatch

lint:
	golangci-lint run ./...

bench: ## every measured figure in the docs, one package at a time
	go test -p 1 -run '^$$' -bench . -benchmem -timeout 60m ./...

install: build
	install -d $(DESTDIR)$(PREFIX)/bin
	install -m 755 bin/benchwatch $(DESTDIR)$(PREFIX)/bin/benchwatch

dist: build
	rm -rf dist/$(NAME)
	mkdir -p dist/$(NAME)/completions
	cp -R bin/benchwatch README.md CHANGELOG.md CONTRIBUTING.md config.example.yaml docs deploy dist/$(NAME)/
	for shell in bash zsh fish; do bin/benchwatch completion $$shell > dist/$(NAME)/completions/benchwatch.$$shell; done
	tar -C dist -czf dist/$(NAME).tar.gz $(NAME)
	rm -rf dist/$(NAME)
	@echo dist/$(NAME).tar.gz

clean:
	rm -rf bin dist
