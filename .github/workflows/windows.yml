# Builds with MSVC, and runs the tests on real Windows with the real UI Automation. The tests
# whose names begin with Wine or Simulated need Wine or the simulated core, and are left out.
name: Windows

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: windows-latest
    timeout-minutes: 90
    defaults:
      run:
        shell: cmd
    steps:
      - uses: actions/checkout@v4
      # CMake builds the WinForms, WPF and Swing fixtures if it finds dotnet and javac on PATH.
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 10.0.x
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 21
      - name: Build
        run: |
          for /f "usebackq delims=" %%i in (`vswhere -latest -property installationPath`) do call "%%i\VC\Auxiliary\Build\vcvars64.bat"
          cmake --preset msvc && cmake --build --preset msvc
      - name: Self-test
        run: build\msvc\deskhand.exe doctor --self-test --full
      - name: Test
        if: ${{ !cancelled() }}
        run: ctest --test-dir build/msvc --exclude-regex "^(Wine|Simulated)" --output-on-failure --no-tests=error
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: deskhand-windows
          path: build/msvc/deskhand.exe
