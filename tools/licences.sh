#!/usr/bin/env bash
# Copies the licences of all that is in the binaries to a folder: licences.sh FOLDER
set -euo pipefail

# copy_licences copies the licences in a folder ($1) and its subfolders to another ($2).
copy_licences() {
  local files
  files=$(cd "$1" && find . -type f ! -name '*.go' \
    \( -iname 'licen[cs]e*' -o -iname '*.license.txt' -o -iname 'copying*' -o -iname 'notice*' \))
  if [ -z "$files" ]; then
    echo "$1 has no licence file" >&2
    exit 1
  fi
  while read -r file; do
    mkdir -p "$2/$(dirname "$file")"
    install -m 644 "$1/$file" "$2/$file"
  done <<<"$files"
}

go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/... | sort -u |
  while read -r module folder; do
    copy_licences "$folder" "$1/$module"
  done

# Homebrew's and Debian's Go have no licence in GOROOT. That of x/sys is the same, word for word.
copy_licences "$1/golang.org/x/sys" "$1/go"

# The Go module that embeds Swagger UI lacks its notices, so they come from the same version on npm.
copy_licences tools/node_modules/swagger-ui-dist "$1/swagger-ui"
