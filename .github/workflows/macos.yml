# Builds with Apple's compiler, and runs the unit tests and the self-test on a real Mac.
name: macOS

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: macos-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          command -v ninja || brew install ninja
          cmake --preset macos
          cmake --build --preset macos
      - name: Self-test
        run: build/macos/deskhand doctor --self-test --full
      - name: Test
        if: ${{ !cancelled() }}
        run: ctest --test-dir build/macos --output-on-failure --no-tests=error
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: deskhand-macos
          path: build/macos/deskhand
