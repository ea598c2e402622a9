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

version=$1
shift
rm -rf dist
for platform in "$@"; do
  export CGO_ENABLED=0 GOOS=${platform%/*} GOARCH=${platform#*/}
  name=codebreaker-$version-$GOOS-$GOARCH
  mkdir -p "dist/$name"
  go build -trimpath -ldflags "-s -w -X main.version=$version" -o "dist/$name/" ./cmd/...
  copy_manual "dist/$name/manual" # apart, since it has a folder named api, as the binary is
  tools/licences.sh "dist/$name/third-party-licences"
  if [ "$GOOS" = windows ]; then
    (cd dist && zip -qr "$name.zip" "$name")
  else
    tar -C dist -czf "dist/$name.tar.gz" "$name"
  fi
  rm -r "dist/$name"
done
ls dist
