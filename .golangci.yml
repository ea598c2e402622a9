version: "2"

run:
  build-tags: [e2e]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable: [depguard, errorlint, gocritic, misspell, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      # Imports point one way: cmd → server → play → store, coach → solver → rules.
      rules:
        rules:
          files: ["**/internal/rules/*.go", "!$test"]
          allow: [$gostd, github.com/google/uuid, golang.org/x/text]
        solver:
          files: ["**/internal/solver/*.go"]
          allow: [$gostd, codebreaker/internal/rules]
        store:
          files: ["**/internal/store/**"]
          deny:
            - pkg: codebreaker/internal/coach
            - pkg: codebreaker/internal/solver
        coach:
          files: ["**/internal/coach/*.go"]
          deny:
            - pkg: codebreaker/internal/store
              desc: hints work from the clues alone
        below-play:
          files: ["**/internal/store/**", "**/internal/coach/*.go", "**/internal/metrics/*.go"]
          deny:
            - pkg: codebreaker/internal/play
            - pkg: codebreaker/internal/server
        play:
          files: ["**/internal/play/*.go"]
          deny:
            - pkg: codebreaker/internal/server
            - pkg: net/http
        server:
          files: ["**/internal/server/*.go", "!$test"]
          deny:
            - pkg: codebreaker/internal/store
              desc: handlers call play alone
            - pkg: codebreaker/internal/coach
              desc: handlers call play alone
            - pkg: codebreaker/internal/solver
              desc: handlers call play alone
        durable-stores:
          files: ["**/internal/**", "!$test"]
          deny:
            - pkg: codebreaker/internal/store/filestore
              desc: only cmd/api chooses a store
            - pkg: codebreaker/internal/store/redisstore
              desc: only cmd/api chooses a store
        echo:
          files: ["!**/internal/server/*.go", "!**/e2e/bench/bare/*.go"]
          deny:
            - pkg: github.com/labstack/echo
              desc: Echo stays inside internal/server, so that a new major version touches one package

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
