# The Linux builds that the packages hold. They run on any distribution with glibc 2.28 or later.
# Source this file after common.sh.
# shellcheck shell=bash
# shellcheck disable=SC2154  # cache.sh sets build_cache.

# need_portable_compiler x64|arm64
need_portable_compiler() {
  local platform=linux-64
  [[ $1 == x64 ]] || platform=linux-aarch64
  from_conda_forge "gcc-$1" "sysroot_$platform=2.28" "gxx_impl_$platform=14.3"
  # This GCC would make every program search the compiler's own folder for libraries.
  sed -i 's/%{!static:-rpath [^}]*}//' "$build_cache/runtimes/gcc-$1"/lib/gcc/*/*/specs
  export PATH=$PATH:$build_cache/runtimes/gcc-$1/bin
}

# build_portable x64|arm64 "TARGET;TARGET"
build_portable() {
  need_build_tools
  need_cross_sources
  need_portable_compiler "$1"
  build "linux-$1" "$2" "-DDESKHAND_CROSS_SOURCES=$build_cache/sources" -DCMAKE_INSTALL_LIBDIR=lib
}
