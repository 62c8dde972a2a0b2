# Functions that the scripts share. Sourcing this file changes to the project's root folder.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# shellcheck source=scripts/cache.sh
source scripts/cache.sh

say() { printf '\n== %s\n' "$*" >&2; }

as_root() { if ((EUID == 0)); then "$@"; else sudo "$@"; fi; }

refresh_package_lists() { as_root apt-get -qq update; }

# Prints those of the named Debian packages that are not installed.
missing_packages() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || echo "$package"
  done
}

# Installs those of the named Debian packages that are missing.
need() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu; make sure that you have the likes of: $*" >&2
    return
  fi
  local missing
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  refresh_package_lists
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install -y --no-install-recommends "${missing[@]}" >/dev/null
}

need_build_tools() {
  need g++ cmake ninja-build ccache pkg-config libcli11-dev libfmt-dev nlohmann-json3-dev \
    libsystemd-dev libxau-dev libxcb1-dev libxcb-xkb-dev libxcb-xtest0-dev libxkbcommon-dev \
    libxkbcommon-x11-dev libxcb-composite0-dev libxcb-randr0-dev libxcb-res0-dev libpng-dev \
    libturbojpeg0-dev libcurl4-openssl-dev libutf8proc-dev libpipewire-0.3-dev libwayland-dev \
    libglib2.0-dev libcsv-dev
}

need_private_desktop() {
  need xvfb xkb-data dbus at-spi2-core openbox fonts-dejavu-core adwaita-icon-theme
}

need_soak_programs() {
  need_private_desktop
  need python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0 python3-pyqt5 python3-pyqt6 qt6-qpa-plugins chromium
}

# need_chore_programs [CHORE...]: each chore's script names its packages.
need_chore_programs() {
  local packages
  need_private_desktop
  need python3
  packages=$(/usr/bin/python3 -B tests/chores --packages "$@")
  # shellcheck disable=SC2086  # The names are separate words.
  need $packages
}

# Installs a folder's npm packages, unless they are already installed from the same lock file.
need_npm_packages() {
  command -v npm >/dev/null || need nodejs npm
  if ! cmp -s "$1/package-lock.json" "$1/node_modules/.installed"; then
    say "Installing the npm packages of $1"
    (cd "$1" && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error)
    cp "$1/package-lock.json" "$1/node_modules/.installed"
  fi
}

# build PRESET "TARGET;TARGET" [CMAKE OPTIONS...]
build() {
  local targets
  IFS=';' read -ra targets <<<"$2"
  cmake --preset "$1" --log-level=WARNING "${@:3}" >/dev/null
  cmake --build --preset "$1" --parallel "$(nproc)" --target "${targets[@]}" >&2
}
