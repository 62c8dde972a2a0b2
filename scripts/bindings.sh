# Builds the Python and Node libraries in bindings/. Source this file after common.sh.
# shellcheck shell=bash

# build_bindings PROGRAM: generates the libraries' types and methods, and compiles the TypeScript.
build_bindings() {
  need python3
  need_npm_packages bindings/node
  "$1" docs json | /usr/bin/python3 -B bindings/generate
  rm -rf bindings/node/dist
  bindings/node/node_modules/.bin/tsc --project bindings/node
}
