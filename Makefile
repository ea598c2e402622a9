VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
BENCH ?= .

NODE_MODULES := tools/node_modules/.package-lock.json
NODE_BIN := tools/node_modules/.bin
GOLANGCI_LINT := bin/golangci-lint
GENERATE_API_TYPES := $(NODE_BIN)/openapi-typescript api/openapi.yaml --output internal/web/generated/api.d.ts

# The solver has one thread, and the race detector would slow it tenfold.
RACE := -race -gcflags codebreaker/internal/solver=-race=false
# The detector makes a server several times slower, so only these tests of e2e/api run under it.
UNDER_RACE := Conforms|DifferingClocks|Linearizable|RacingGuesses

# Otherwise every test binary with the detector sleeps for a second before it exits.
export GORACE := atexit_sleep_ms=0

.PHONY: test test-tools test-browsers lint api-types bench dist

test: test-tools $(NODE_MODULES)
	@echo "== 1 of 4: unit tests"
	go test $(RACE) -timeout 30m $$(go list ./... | grep -v /internal/solver)
	go test -timeout 30m ./internal/solver
	$(NODE_BIN)/tsx --test --test-concurrency=4 internal/web/src/lib/*.test.ts
	@echo "== 2 of 4: fuzzing"
	go test ./internal/rules -run '^$$' -fuzz FuzzParseGuess -fuzztime 20000x
	go test ./internal/server -run '^$$' -fuzz FuzzDecode -fuzztime 8000x -fuzzminimizetime 10x
	@echo "== 3 of 4: the built server, under the race detector"
	cd e2e && go test -count=1 -parallel 4 -timeout 1h $(RACE) -run '$(UNDER_RACE)' ./api
	@echo "== 4 of 4: the built server, and its pages in a browser"
	cd e2e && go test -count=1 -parallel 4 -timeout 1h -skip '$(UNDER_RACE)' ./api ./browser

test-tools:
	@echo "The tests take three to four minutes on two cores. A first run takes up to ten, since it also downloads and"
	@echo "compiles the Go modules, and installs what is missing of the programs below and of tools/package.json."
	tools/setup.sh cc chromium curl jq node npm openssl redis-server uuidgen

test-browsers:
	tools/setup.sh firefox-esr WebKitWebDriver xauth xvfb-run
	cd e2e && xvfb-run --auto-servernum go test -count=1 -timeout 30m ./crossbrowser

lint: $(NODE_MODULES) $(GOLANGCI_LINT)
	tools/setup.sh node shellcheck
	$(GOLANGCI_LINT) run ./...
	cd e2e && ../$(GOLANGCI_LINT) run ./...
	go mod tidy -diff
	cd e2e && go mod tidy -diff
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true $(NODE_BIN)/redocly lint --config tools/redocly.yaml api/*.yaml
	$(NODE_BIN)/prettier --check '**/*.{js,mjs,ts,css,html}'
	! git grep -nE '^.{121}' -- '*.css' '*.html' ':!internal/web/generated' # Prettier leaves their comments as they are
	$(NODE_BIN)/eslint --config tools/eslint.config.js --max-warnings 0 .
	$(GENERATE_API_TYPES) --check # if they are stale, run make api-types
	$(NODE_BIN)/tsc --project internal/web
	$(NODE_BIN)/tsc --project internal/web/tsconfig.tests.json
	$(NODE_BIN)/tsc --project tools/tsconfig.examples.json
	shellcheck .ci/run tools/*.sh

api-types: $(NODE_MODULES)
	$(GENERATE_API_TYPES)

bench:
	tools/setup.sh chromium redis-server
	go test -p 1 -run '^$$' -bench '$(BENCH)' -cpu 1 -timeout 1h ./internal/...
	cd e2e && go test -run '^$$' -bench '$(BENCH)' -benchtime 1x -timeout 2h ./bench

dist: $(NODE_MODULES)
	tools/setup.sh zip
	tools/dist.sh '$(VERSION)' $(PLATFORMS)

$(NODE_MODULES): tools/package-lock.json
	tools/setup.sh node npm
	cd tools && npm ci --ignore-scripts --no-audit --no-fund

$(GOLANGCI_LINT): tools/lint.mod
	go build -modfile=tools/lint.mod -o $@ github.com/golangci/golangci-lint/v2/cmd/golangci-lint
