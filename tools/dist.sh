#!/usr/bin/env bash
# Builds a release archive in dist/ for each platform: dist.sh VERSION OS/ARCH...
set -euo pipefail

# copy_manual copies the manual to a folder ($1), with every file that its pages link to.
copy_manual() {
  local linked
  mkdir "$1"
  linked=$(grep -ohE '\]\(\.\./[^)#]+' docs/*.md | cut -d/ -f2- | sort -u)
  # shellcheck disable=SC2086 # each path is one word
  tar -cf - ./*.md docs $linked | tar -xf - -C "$1"
}

# copy_licences copies to a folder ($1) the licences of Go and of each library in the binaries.
copy_licences() {
  mkdir -p "$1/go"
  cp "$(go env GOROOT)/LICENSE" "$1/go/"
  go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/... | sort -u |
    while read -r module folder; do
      mkdir -p "$1/$module"
      find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) \
        -exec install -m 644 {} "$1/$module/" \;
      if [ -z "$(find "$1/$module" -maxdepth 1 -type f)" ]; then
        echo "$module has no licence file" >&2
        exit 1
      fi
    done
}

version=$1
shift
rm -rf dist
for platform in "$@"; do
  export CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/}
  name=codebreaker-$version-$GOOS-$GOARCH
  mkdir -p "dist/$name"
  go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/...
  copy_manual "dist/$name/manual" # apart, since it has a folder named api, as the binary is
  copy_licences "dist/$name/third-party-licences"
  if [ "$GOOS" = windows ]; then
    (cd dist && zip -qr "$name.zip" "$name")
  else
    tar -C dist -czf "dist/$name.tar.gz" "$name"
  fi
  rm -r "dist/$name"
done
ls dist
