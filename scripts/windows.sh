# What building and running the Windows program on Debian 12 needs. Source it after common.sh.
# Debian 12's Wine 8 has no UI Automation, and its MinGW no headers for it, so both come from
# Debian 13, unpacked into a cache folder. That takes about 1 GB, and no root.
# shellcheck shell=bash
# shellcheck disable=SC2154  # cache.sh sets build_cache.

wine_root=$build_cache/wine

need_mingw() { need g++-mingw-w64-x86-64-posix cmake ninja-build ccache; }

# Microsoft's runtime for WinForms and WPF, the C# compiler for Linux, and Java for Windows.
need_windows_runtimes() {
  from_conda_forge dotnet-desktop --platform win-64 dotnet-desktop=10.0
  from_conda_forge dotnet-sdk dotnet-sdk=10.0
  from_conda_forge jdk --platform win-64 --no-deps openjdk=24
}

# build_for_windows TARGET [CMAKE OPTIONS...]
build_for_windows() {
  need_mingw
  need_cross_sources
  build windows "$@" "-DDESKHAND_CROSS_SOURCES=$build_cache/sources" \
    "-DDESKHAND_WINDOWS_RUNTIMES=$build_cache/runtimes"
}

need_wine() {
  need fonts-dejavu-core debian-archive-keyring
  [[ -e $wine_root/complete ]] && return
  say "Unpacking Wine 10 into $wine_root"
  [[ -n $(apt-get indextargets 'Label: Debian') ]] || refresh_package_lists
  rm -rf "$wine_root"
  mkdir -p "$wine_root"
  # Wine loads the X libraries and FreeType by name, so its package does not depend on them all.
  private_apt "deb trixie" -y --download-only --no-install-recommends install wine64 patchelf \
    libxcursor1 libxi6 libxrandr2 libxrender1 libxfixes3 >/dev/null
  local package program libraries=$wine_root/usr/lib/x86_64-linux-gnu
  for package in "$build_cache"/apt/cache/archives/*.deb; do
    dpkg-deb --extract "$package" "$wine_root"
    rm "$package"
  done
  local loader=$libraries/ld-linux-x86-64.so.2
  for program in wine64 wineserver64; do
    "$loader" --library-path "$libraries" "$wine_root/usr/bin/patchelf" --set-interpreter "$loader" \
      --force-rpath --set-rpath "$libraries" "$wine_root/usr/lib/wine/$program"
  done
  ln -sf wineserver64 "$wine_root/usr/lib/wine/wineserver"
  # When the server is not installed in /usr, it looks for its data one folder further down.
  ln -s . "$wine_root/usr/share/wine/wine"
  # The package's installation script would do this: Wine's zlib is MinGW's, marked as built in.
  local zlib=$libraries/wine/x86_64-windows/zlib1.dll
  cp "$wine_root/usr/x86_64-w64-mingw32/lib/zlib1.dll" "$zlib"
  { printf 'Wine builtin DLL'; head -c16 /dev/zero; } |
    dd of="$zlib" bs=1 seek=64 conv=notrunc status=none
  touch "$wine_root/complete"
}

# Puts `wine64` and `wineserver` on PATH, and makes WINEPREFIX if it is missing.
use_wine() {
  need_wine
  export PATH=$wine_root/usr/lib/wine:$PATH LC_ALL=C.UTF-8
  export WINEPREFIX=${WINEPREFIX:-$build_cache/prefix} WINEDEBUG=${WINEDEBUG:--all}
  export WINEDLLOVERRIDES="mshtml=;winemenubuilder.exe=d;winedbg.exe=d;${WINEDLLOVERRIDES:-}"
  [[ -e $WINEPREFIX/complete ]] && return
  say "Making the Wine prefix $WINEPREFIX"
  # With mscoree on, wineboot would offer to install Mono. .NET programs need mscoree later.
  WINEDLLOVERRIDES="$WINEDLLOVERRIDES;mscoree=" wine64 wineboot --init >&2
  # WPF ends its program if it finds neither of these fonts.
  local font
  for font in Arial 'Segoe UI'; do
    wine64 reg add 'HKCU\Software\Wine\Fonts\Replacements' /v "$font" /d 'DejaVu Sans' /f >/dev/null
  done
  # WPF's popups fail with an X error when it draws them through Direct3D.
  wine64 reg add 'HKCU\Software\Microsoft\Avalon.Graphics' /v DisableHWAcceleration /t REG_DWORD \
    /d 1 /f >/dev/null
  wineserver --wait
  touch "$WINEPREFIX/complete"
}

# use_simulated_core DLL: replaces the UI Automation of WINEPREFIX with the simulated core, for good.
use_simulated_core() {
  local installed=$WINEPREFIX/drive_c/windows/system32/uiautomationcore.dll
  export WINEDLLOVERRIDES="$WINEDLLOVERRIDES;uiautomationcore=n"
  cmp -s "$1" "$installed" && return
  # A program that has the old file loaded keeps that file.
  cp --remove-destination "$1" "$installed"
  # Wine registers IAccessible under the type library of its own uiautomationcore.dll. WinForms needs
  # the interface, so the registration now names the type library of oleacc.dll.
  local key='HKCR\Interface\{618736E0-3C3D-11CF-810C-00AA00389B71}\TypeLib'
  wine64 reg add "$key" /ve /d '{1EA4DBF0-3C3B-11CF-810C-00AA00389B71}' /f </dev/null &>/dev/null
  wine64 reg add "$key" /v Version /d 1.1 /f </dev/null &>/dev/null
}
