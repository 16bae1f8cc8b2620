GOLANGCI_LINT_VERSION := 2.12.2
TOOLS := $(CURDIR)/build/tools
export PATH := $(PATH):$(TOOLS)/bin

.PHONY: serve site dist test lint test-go test-browser test-install bench bench-page soak generate clean

serve: site
	node tools/serve.js dist/site

site: node_modules/.package-lock.json generate
	node tools/build.js site

dist: node_modules/.package-lock.json generate
	mkdir -p dist
	npm pack --silent --pack-destination dist

test: lint test-go test-browser

lint: node_modules/.package-lock.json generate
	tools/install-golangci-lint $(GOLANGCI_LINT_VERSION) "$(TOOLS)"
	go vet ./...
	GOOS=js GOARCH=wasm go vet -trimpath ./wasm/...
	golangci-lint run
	GOOS=js GOARCH=wasm golangci-lint run ./wasm/...
	npx eslint .
	npx tsc --noEmit

test-go: generate
	go test ./...

test-browser: dist
	tools/install-chromium
	npx playwright test --project browser

# Installs the packages outside the checkout, and tries Firefox, Sphinx and MkDocs.
test-install: dist
	npx playwright test --project install

bench:
	go run ./cmd/bench $(ARGS)

bench-page: site
	npx playwright test --project bench

soak:
	SLOTWISE_SOAK=20000 go test ./compiler ./compiler/internal/randprog ./compiler/verify -timeout 0 -artifacts

generate: ui/0_components_gen.go

ui/0_components_gen.go: $(wildcard ui/*.vugu)
	go generate ./ui

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund --loglevel error

clean:
	rm -rf build dist test-results
