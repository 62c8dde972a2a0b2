# Builds with MSVC, and runs the tests on real Windows with the real UI Automation.
name: Windows

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: windows-latest
    timeout-minutes: 45
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v4
      - name: Build
        run: |
          for /f "usebackq delims=" %%i in (`vswhere -latest -property installationPath`) do call "%%i\VC\Auxiliary\Build\vcvars64.bat"
          cmake --preset msvc && cmake --build --preset msvc
      - name: Self-test
        run: build\msvc\deskhand.exe doctor --self-test
      - name: Test
        if: ${{ !cancelled() }}
        run: ctest --test-dir build/msvc --exclude-regex "^(Wine|Simulated)" --output-on-failure --no-tests=error
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: deskhand-windows
          path: build/msvc/deskhand.exe
