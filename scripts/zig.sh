# The cross builds that use zig: macOS, and Windows on ARM64. Source it after windows.sh.
# shellcheck shell=bash
# shellcheck disable=SC2154  # windows.sh sets windows_cache.

need_zig() {
  export PATH=$PATH:$windows_cache/runtimes/zig/bin
  command -v zig >/dev/null || from_conda_forge zig zig=0.15
}

# Every Mac has libcurl, and its headers are the same on all systems.
need_macos_build_tools() {
  need_windows_build_tools
  need libcurl4-openssl-dev
  need_zig
  ln -sfn /usr/include/*-linux-gnu/curl "$windows_cache/sources/include/curl"
}

# build_for_macos arm64|x64 "TARGET;TARGET" [CMAKE OPTIONS...]
build_for_macos() {
  need_macos_build_tools
  build "macos-$1" "${@:2}" "-DDESKHAND_CROSS_SOURCES=$windows_cache/sources"
}
