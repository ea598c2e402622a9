#!/usr/bin/env bash
# Installs those of the named programs that are missing, with apt or Homebrew.
set -euo pipefail

found() { command -v "$1" >/dev/null; }

# The browser tests take Chromium or Chrome under any of these names.
any_chromium() {
  found chromium-headless-shell || found chromium || found chromium-browser || found google-chrome ||
    [ -d /Applications/Chromium.app ] || [ -d "/Applications/Google Chrome.app" ]
}

present() {
  if [ "$1" = chromium ]; then any_chromium; else found "$1"; fi
}

# package prints the name under which a manager ($1) has a program ($2).
package() {
  case "$1 $2" in
    "apt cc") echo build-essential ;; # for the race detector
    "apt chromium") apt-cache show chromium-headless-shell >/dev/null 2>&1 && echo chromium-headless-shell || echo chromium ;;
    "apt node") echo nodejs ;;
    "apt uuidgen") echo uuid-runtime ;;
    "apt WebKitWebDriver") echo webkit2gtk-driver ;;
    "apt xvfb-run") echo xvfb ;;
    "brew cc") echo gcc ;;
    "brew chromium") echo google-chrome ;; # Homebrew's Chromium is not signed
    "brew npm") echo node ;;
    "brew redis-server") echo redis ;;
    *) echo "$2" ;;
  esac
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

install() {
  if found apt-get; then
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -q "$(package apt "$1")"
  elif found brew; then
    brew install "$(package brew "$1")"
  else
    return 1
  fi
}

missing=()
for program in "$@"; do
  present "$program" || missing+=("$program")
done
[ ${#missing[@]} -gt 0 ] || exit 0

echo "About to install ${missing[*]}, with apt (as root) or Homebrew. A browser takes about a minute, and the others seconds."
if found apt-get; then as_root apt-get update -q; fi
step=0
for program in "${missing[@]}"; do
  echo "Installing $program ($((++step)) of ${#missing[@]})"
  if ! install "$program" || ! present "$program"; then
    echo "Could not install $program. Install $(package apt "$program") (its Debian name) and try again." >&2
    exit 1
  fi
done
