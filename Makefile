VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
BENCH ?= .

NODE_MODULES := tools/node_modules/.package-lock.json
NODE_BIN := tools/node_modules/.bin
GOLANGCI_LINT := bin/golangci-lint

.PHONY: test lint bench dist

test: $(NODE_MODULES)
	tools/setup.sh cc chromium curl node redis-server uuidgen
	go test -race -timeout 30m $$(go list ./... | grep -v /internal/solver)
	go test ./internal/solver # it has one thread, and the race detector slows it tenfold
	go test ./internal/rules -run '^$$' -fuzz FuzzParseGuess -fuzztime 20000x
	go test ./internal/server -run '^$$' -fuzz FuzzDecode -fuzztime 8000x -fuzzminimizetime 10x
	node --test internal/web/test/*.test.js
	cd e2e && go test -race -count=1 -parallel 4 -timeout 30m ./... # many of these mostly wait

lint: $(NODE_MODULES) $(GOLANGCI_LINT)
	tools/setup.sh node shellcheck
	$(GOLANGCI_LINT) run ./...
	cd e2e && ../$(GOLANGCI_LINT) run ./...
	go mod tidy -diff
	cd e2e && go mod tidy -diff
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true $(NODE_BIN)/redocly lint --config tools/redocly.yaml api/*.yaml
	$(NODE_BIN)/prettier --check '**/*.{js,mjs,ts,css,html}'
	! git grep -nE '^.{121}' -- '*.css' '*.html' # Prettier leaves their comments as they are
	$(NODE_BIN)/eslint --config tools/eslint.config.js --max-warnings 0 .
	$(NODE_BIN)/tsc --project tools/tsconfig.json
	$(NODE_BIN)/tsc --project tools/tsconfig.examples.json
	shellcheck .ci/run tools/*.sh

bench:
	tools/setup.sh chromium redis-server
	go test -p 1 -run '^$$' -bench '$(BENCH)' -cpu 1 -timeout 1h ./internal/...
	cd e2e && go test -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 2h

dist:
	tools/setup.sh zip
	tools/dist.sh '$(VERSION)' $(PLATFORMS)

$(NODE_MODULES): tools/package-lock.json
	tools/setup.sh node npm
	cd tools && npm ci --ignore-scripts --no-audit --no-fund

$(GOLANGCI_LINT): tools/lint.mod
	go build -modfile=tools/lint.mod -o $@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint
