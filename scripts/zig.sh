# The cross builds that use zig: macOS, and Windows on ARM64. Source it after common.sh.
# shellcheck shell=bash
# shellcheck disable=SC2154  # cache.sh sets build_cache.

need_zig() {
  export PATH=$PATH:$build_cache/runtimes/zig/bin
  command -v zig >/dev/null || from_conda_forge zig zig=0.15
}

# Every Mac has libcurl, and its headers are the same on all systems.
need_macos_build_tools() {
  need_cross_sources
  need cmake ninja-build ccache libcurl4-openssl-dev
  need_zig
  ln -sfn /usr/include/*-linux-gnu/curl "$build_cache/sources/include/curl"
}

# build_for_macos arm64|x64 "TARGET;TARGET" [CMAKE OPTIONS...]
build_for_macos() {
  need_macos_build_tools
  build "macos-$1" "${@:2}" "-DDESKHAND_CROSS_SOURCES=$build_cache/sources"
}
