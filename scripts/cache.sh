# The folder that keeps compilers, runtimes and sources between runs, and the ways to fill it.
# common.sh sources this file.
# shellcheck shell=bash

build_cache=${DESKHAND_BUILD_CACHE:-$HOME/.cache/deskhand-build}

# private_apt "deb trixie"|"deb-src bookworm" ARGUMENTS...: runs apt-get with separate package
# lists, so that the system's own lists and packages stay as they are. APT_ARCHITECTURE chooses
# another processor than this machine's.
private_apt() {
  local folder=$build_cache/apt mirror
  # shellcheck disable=SC2016  # apt expands this.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  mkdir -p "$folder"/{lists/partial,cache/archives/partial}
  : >"$folder/status"
  echo "${1% *} [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror ${1#* } main" \
    >"$folder/sources.list"
  local apt=(apt-get -qq -o "Dir::State::lists=$folder/lists" -o "Dir::State::status=$folder/status"
    -o "Dir::Cache=$folder/cache" -o "Dir::Etc::sourcelist=$folder/sources.list"
    -o Dir::Etc::sourceparts=/nonexistent -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
  [[ -z ${APT_ARCHITECTURE:-} ]] || apt+=(-o "APT::Architecture=$APT_ARCHITECTURE" -o "APT::Architectures=$APT_ARCHITECTURE")
  "${apt[@]}" update
  "${apt[@]}" "${@:2}"
}

# from_conda_forge FOLDER ARGUMENT...: installs packages into a folder of the cache, once.
from_conda_forge() {
  local folder=$build_cache/runtimes/$1
  grep -qsxF -e "${*:2}" "$folder/complete" && return
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba on PATH, to install ${*: -1} from conda-forge." \
      "It is one file: see \"Micromamba Installation\" in the manual of mamba." >&2
    return 1
  fi
  say "Installing ${*: -1} into $folder"
  rm -rf "$folder"
  micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge \
    "${@:2}" >/dev/null
  echo "${*:2}" >"$folder/complete"
}

# Fetches the sources of the libraries that a cross build compiles in.
need_cross_sources() {
  need debian-archive-keyring xz-utils
  local folder=$build_cache/sources name
  local from_bookworm=(fmtlib nlohmann-json3 cli11 googletest utf8proc libcsv)
  # The marker lists the sources, so that a cache that lacks a source is filled again.
  grep -qsxF "${from_bookworm[*]}" "$folder/complete" && return
  say "Fetching UI Automation's headers and the libraries' sources into $folder"
  [[ -n $(apt-get indextargets 'Label: Debian') ]] || refresh_package_lists
  rm -rf "$folder"
  mkdir -p "$folder/include"
  (
    cd "$folder" || exit
    private_apt "deb trixie" download mingw-w64-common
    dpkg-deb --fsys-tarfile mingw-w64-common_*.deb |
      tar -x -C include --strip-components 5 --wildcards './usr/share/mingw-w64/include/uiautomation*.h'
    private_apt "deb-src bookworm" source --download-only "${from_bookworm[@]}"
    private_apt "deb-src trixie" source --download-only rapidcheck
    for name in "${from_bookworm[@]}" rapidcheck; do
      mkdir "$name"
      # RapidCheck's archive has no folder around its files.
      tar -xf "$name"_*.orig.tar.?z -C "$name" --strip-components "$([[ $name == rapidcheck ]] && echo 0 || echo 1)"
    done
    rm ./*_*
    echo "${from_bookworm[*]}" >complete
  )
}

# make_debian_root CODENAME FOLDER: makes a bare root that has only apt. This needs root.
make_debian_root() {
  say "Making a Debian $1 root in $2"
  [[ -n $(apt-get indextargets 'Label: Debian') ]] || refresh_package_lists
  local mirror
  # shellcheck disable=SC2016  # apt expands this.
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  mkdir -p "$(dirname "$2")"
  # An interrupted run leaves the partial root, which has the only name that this removes.
  as_root rm -rf --one-file-system "$2.partial"
  as_root mmdebstrap --quiet --mode=root --variant=apt \
    --keyring=/usr/share/keyrings/debian-archive-keyring.gpg \
    --aptopt='APT::Install-Recommends "false"' --aptopt='APT::Sandbox::User "root"' \
    --dpkgopt=force-unsafe-io --dpkgopt='path-exclude=/usr/share/'{doc,help,man,locale,wallpapers}'/*' \
    "$1" "$2.partial" "deb $mirror $1 main"
  printf '#!/bin/sh\nexit 101\n' | as_root install /dev/stdin "$2.partial/usr/sbin/policy-rc.d"
  as_root mv -T "$2.partial" "$2"
}
