# The .deb and the archives that scripts/package makes for one platform. Each function takes the
# processor, x64 or arm64, and expects the platform's build to be complete.
# shellcheck shell=bash
# shellcheck disable=SC2154  # scripts/package sets deskhand, version, stage and out.

# write_docs FORM FILE: writes the output of `deskhand docs FORM` to the file.
write_docs() { mkdir -p "$(dirname "$2")" && "$deskhand" docs "$1" >"$2"; }

# copy_manual FOLDER
copy_manual() {
  mkdir -p "$1"
  git ls-files -z README.md CONTRIBUTING.md docs examples | xargs -0 cp --parents --target-directory "$1"
  cp "$stage"/licences/* "$1"
}

# module_archive PRESET NAME
module_archive() {
  local folder=$stage/module-$1 archive
  archive=$out/tinydesktop-$(sed -n 's/^DESKHAND_TINYDESKTOP_VERSION:STRING=//p' "build/$1/CMakeCache.txt")-$2
  mkdir "$folder"
  cp "build/$1"/tinybus/{*tinydesktop.[sd][oly]*,modules.toml} "$stage"/licences/* "$folder"
  { echo "# deskhand as tinydesktop" && sed '1,/^## tinydesktop/d' docs/guides/migrating.md; } >"$folder/MODULE.md"
  case $2 in
    *.zip) (cd "$folder" && zip -q "$archive" ./*) ;;
    *) (cd "$folder" && tar --owner=0 --group=0 -czf "$archive" -- *) ;;
  esac
}

# Prints the Debian packages of the libraries that deskhand loads, one on each line.
loaded_packages() { grep -oP '\{"lib[^"]+", "\K[^"]+' src/os/linux/library_packages.cpp; }

archive_linux() {
  local root=$stage/deb-$1 usr=$stage/deb-$1/usr architecture=${1/x64/amd64} machine=aarch64
  [[ $1 == arm64 ]] || machine=x86_64
  # An X11 desktop needs none of the libraries for Wayland.
  local for_wayland='wayland|pipewire|libei'
  cmake --install "build/linux-$1" --prefix "$usr" --strip >/dev/null
  copy_manual "$usr/share/doc/deskhand"
  mv "$usr/share/doc/deskhand"/{LICENSE,copyright}
  write_docs man "$usr/share/man/man1/deskhand.1"
  gzip -9n "$usr/share/man/man1/deskhand.1"
  write_docs bash "$usr/share/bash-completion/completions/deskhand"
  write_docs zsh "$usr/share/zsh/vendor-completions/_deskhand"
  write_docs fish "$usr/share/fish/vendor_completions.d/deskhand.fish"
  write_docs skill "$usr/share/deskhand/skills/deskhand/SKILL.md"
  tar --owner=0 --group=0 -C "$root" --transform "s/^usr/deskhand-$version/" \
    -czf "$out/deskhand-$version-linux-$1.tar.gz" usr

  mkdir "$root/DEBIAN"
  echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
  # Ubuntu's name for libturbojpeg0 is libturbojpeg.
  cat >"$root/DEBIAN/control" <<END
Package: deskhand
Version: $version
Architecture: $architecture
Maintainer: The deskhand authors
Section: utils
Priority: optional
Installed-Size: $(du -sk "$usr" | cut -f1)
Depends: libc6 (>= 2.28)$(loaded_packages | grep -Ev "$for_wayland" | sed 's/^/, /; s/libturbojpeg0/& | libturbojpeg/' | tr -d '\n')
Recommends: at-spi2-core, ca-certificates$(loaded_packages | grep -E "$for_wayland" | sed 's/^/, /' | tr -d '\n')
Suggests: xvfb, xkb-data, dbus, openbox, tesseract-ocr, tigervnc-scraping-server, tigervnc-viewer
Description: read and drive desktop programs through their accessibility trees
 A command line, an MCP server and a C library for AI agents and scripts.
END
  dpkg-deb --root-owner-group --build "$root" "$out/deskhand_${version}_$architecture.deb" >/dev/null
  module_archive "linux-$1" "debian-12-$machine.tar.gz"
}

archive_windows() {
  local preset=windows name=x64 module=2022-x86_64 tested="This build has run under Wine, and not on Windows."
  if [[ $1 == arm64 ]]; then
    preset=windows-arm64 name=arm64-not-run module=11-arm64 tested="This build has been linked, and never run."
  fi
  local folder=$stage/deskhand-$version-windows-$name
  copy_manual "$folder"
  cp "build/$preset"/{deskhand.exe,libdeskhand.dll,libdeskhand.dll.a} include/deskhand.h "$folder"
  write_docs powershell "$folder/completions.ps1"
  write_docs skill "$folder/skills/deskhand/SKILL.md"
  echo "$tested" >"$folder/TESTED.txt"
  (cd "$stage" && zip -qr "$out/${folder##*/}.zip" "${folder##*/}")
  module_archive "$preset" "windows-$module.zip"
}

archive_macos() {
  local folder=$stage/deskhand-$version-macos-$1-not-run
  copy_manual "$folder"
  cp -P "build/macos-$1"/{deskhand,libdeskhand*.dylib} include/deskhand.h "$folder"
  write_docs zsh "$folder/_deskhand"
  write_docs skill "$folder/skills/deskhand/SKILL.md"
  echo "This build has been linked, and has never run on a Mac." >"$folder/TESTED.txt"
  tar --owner=0 --group=0 -C "$stage" -czf "$out/${folder##*/}.tar.gz" "${folder##*/}"
  module_archive "macos-$1" "macos-not-run-${1/x64/x86_64}.tar.gz"
}
