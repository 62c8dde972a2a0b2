# The stages of scripts/test: what each stage installs, builds and runs.
# shellcheck shell=bash
# shellcheck disable=SC2154  # scripts/test sets preset, pattern, left_out, linux_targets and run_folder.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
# shellcheck source=scripts/windows.sh
source scripts/windows.sh
# shellcheck source=scripts/zig.sh
source scripts/zig.sh
# shellcheck source=scripts/bindings.sh
source scripts/bindings.sh
# shellcheck source=scripts/debian13.sh
source scripts/debian13.sh

test_options=(-DDESKHAND_TESTS=ON -DDESKHAND_WERROR=ON)
# The tests on Debian 13 that CI runs.
debian13_sample='^Debian13(/Controls|/LongList|Adwaita|Programs|Portal)'
debian13_sample+='|Wayland\.(ThePointerClicks|AnyTextArrives|APointRead|AClickInAPopup|AnAllowlist|Doctor)'
debian13_sample+='|Wayland\.AChromium.*/gnome'

# The chores that CI runs.
chores_sample=(chromium-upload firefox-upload-several geany-convert-for-windows mousepad-replace-all
  thunar-file-away)

## Installing

need_test_tools() {
  need_build_tools
  need libgtest-dev libgmock-dev librapidcheck-dev
}

need_gtk3_contract() {
  need_test_tools
  need_private_desktop
  need xdotool python3-gi gir1.2-gtk-3.0
}

need_real_programs() {
  need_gtk3_contract
  need galculator gnome-calculator kcalc mousepad zenity xterm x11-utils x11-xkb-utils util-linux \
    gir1.2-gtk-4.0 python3-pyqt5 chromium mtpaint xcompmgr wmctrl tint2 xfce4-terminal \
    x11-xserver-utils xclip dunst xfce4-notifyd libnotify-bin tesseract-ocr tesseract-ocr-eng \
    python3-pyqt6 qt6-qpa-plugins firefox-esr libreoffice-calc libreoffice-writer libreoffice-gtk3 \
    python3-uno unzip poppler-utils default-jdk libatk-wrapper-java-jni mutter xwayland qtwayland5 \
    chromium-l10n curl libxml2-utils zsh fish groff-base locales ibus ibus-gtk3 ibus-gtk4 \
    ibus-libpinyin pipewire wireplumber kwin-wayland kwin-common libglib2.0-bin \
    gir1.2-gtk-2.0 libgail-common libatk-adaptor tigervnc-scraping-server tigervnc-viewer iproute2
  need_npm_packages tests/clients
}

need_debian13_programs() {
  # These are the libraries of deskhand and its tests, and the servers of a private desktop.
  need_in_debian13 libturbojpeg0 libcurl4t64 libxcb-xtest0 libxcb-composite0 libxcb-res0 \
    libxcb-randr0 libxkbcommon-x11-0 xvfb xkb-data dbus at-spi2-core openbox fonts-dejavu-core \
    adwaita-icon-theme xdotool xcompmgr
  need_in_debian13 python3-gi gir1.2-gtk-3.0 gir1.2-gtk-4.0 gir1.2-adw-1 python3-pyqt6 \
    qt6-qpa-plugins libglib2.0-bin dconf-service gnome-text-editor nautilus dolphin kate \
    plasma-integration
  need_in_debian13 sway mutter gnome-shell kwin-wayland kwin-common pipewire wireplumber libei1 \
    xwayland qt6-wayland chromium xdg-desktop-portal-gnome gir1.2-atspi-2.0 libkscreen-bin
}

# install_for STAGE
install_for() {
  case $1 in
    format)
      need clang-format-19 shellcheck flake8 mypy default-jdk-headless
      need_npm_packages tests/clients
      ;;
    lint)
      need_test_tools
      need clang-tidy-22 python3
      ;;
    lint-windows)
      need_mingw
      need clang-tidy-22 python3
      ;;
    unit | golden) need_test_tools ;;
    contract) need_gtk3_contract ;;
    end-to-end | linux) need_real_programs ;;
    bindings)
      need_gtk3_contract
      need galculator python3-pytest python3-pytest-xdist mypy
      ;;
    debian13 | debian13-all)
      need_test_tools
      need mmdebstrap bubblewrap debian-archive-keyring
      ;;
    soak)
      need_test_tools
      need_soak_programs
      ;;
    chores)
      need_test_tools
      need_chore_programs "${chores_sample[@]}"
      ;;
    wine | simulated)
      need_test_tools
      need_mingw
      need_private_desktop
      need lld python3 default-jdk-headless
      need_npm_packages tests/clients
      ;;
    macos-link)
      need_mingw
      need libcurl4-openssl-dev clang-tidy-22 python3 fpc-source-3.2.2
      ;;
    sanitize | macos)
      need_test_tools
      # llvm-19 has the program that puts function names into the sanitizers' reports.
      need clang-19 libclang-rt-19-dev llvm-19 python3
      need_npm_packages tests/clients
      ;;
  esac
}

## Building

# once FUNCTION: runs the function, unless it has already succeeded in this run. If the background
# job is running the function, this waits for it. If the function failed in the background, it runs
# again here, so the stage that needs it shows the error.
once() {
  (
    flock 9
    [[ -e $run_folder/$1.done ]] || "$1"
    touch "$run_folder/$1.done"
  ) 9>"$run_folder/$1.lock"
}

# Prints the targets that a stage needs from the Linux build, each followed by a semicolon.
linux_targets_of() {
  case $1 in
    unit | golden) echo "$1_tests;" ;;
    end-to-end | contract | debian13*) echo "end_to_end_tests;" ;;
    linux) echo "unit_tests;golden_tests;end_to_end_tests;" ;;
    bindings | soak | chores | wine | simulated) echo "deskhand;" ;;
  esac
}

# Prints the functions that prepare a stage and that can run in the background.
slow_steps_of() {
  case $1 in
    lint-windows) echo need_cross_sources ;;
    wine | simulated) echo need_cross_sources need_wine need_windows_runtimes build_windows_tests ;;
    debian13*) echo need_debian13_programs ;;
    sanitize) echo build_sanitized_tests ;;
    macos) echo build_macos_tests ;;
    macos-link) echo need_cross_sources need_macos_build_tools build_macos_programs ;;
  esac
}

build_linux_tests() { build "$preset" "$linux_targets" "${test_options[@]}"; }

build_windows_tests() {
  build_for_windows "unit_tests;golden_tests;end_to_end_tests" "${test_options[@]}"
}

# The two builds share a folder, so they take turns.
build_in_sanitize_folder() {
  (
    flock 8
    build sanitize "$1" "${test_options[@]}"
  ) 8>"$run_folder/sanitize.lock"
}

build_sanitized_tests() { build_in_sanitize_folder "unit_tests;golden_tests"; }

build_macos_tests() { build_in_sanitize_folder macos_tests; }

# An unoptimised build finds the same warnings and missing symbols in half the time.
build_macos_programs() {
  local processor
  for processor in arm64 x64; do
    build_for_macos "$processor" "deskhand;library;tinydesktop" -DDESKHAND_WERROR=ON \
      -DCMAKE_BUILD_TYPE=Debug -DCMAKE_{C,CXX}"_FLAGS_DEBUG=-O0 -g0 -fno-sanitize=undefined"
  done
}

# Makes this shell and its children give way to every other process. Where the kernel groups
# processes by session (autogroup), a process's own priority counts only within its session, and
# deskhand gives each program that it launches a new session. So this lowers the whole session too.
lower_priority() {
  chrt --idle --pid 0 $$
  [[ ! -e /proc/self/autogroup ]] || echo 19 >/proc/self/autogroup
}

# work_ahead FUNCTION...: the background job. Downloads mostly wait, so they keep their priority.
work_ahead() {
  local step
  for step in "$@"; do
    [[ $step != build_* ]] || lower_priority
    once "$step"
  done
}

## Running

check_format() {
  find src tests include examples \( -name '*.[ch]pp' -o -name '*.[ch]' \) -not -path '*/node_modules/*' -print0 |
    xargs -0 -n 100 -P "$(nproc)" clang-format-19 --dry-run --Werror
  shellcheck --external-sources scripts/* tests/packages/*.sh .ci/run tests/golden/windows/record
  /usr/bin/python3 -m flake8 --max-line-length 100 tests/fixtures tests/golden tests/simulated_uia \
    tests/soak tests/chores tests/macos tests/packages/*.py bench/*.py examples packaging/*.py
  /usr/bin/python3 -m flake8 --max-line-length 100 --exclude _commands.py,errors.py,results.py \
    bindings/generate bindings/python
  local folder
  for folder in tests/{soak,chores,macos/declarations} bindings/generate packaging; do
    /usr/bin/python3 -m mypy --strict --cache-dir build/mypy --no-error-summary --exclude node_modules \
      "$folder"
  done
  from_conda_forge actionlint actionlint
  "$build_cache/runtimes/actionlint/bin/actionlint" .github/workflows/*.yml
  javac -Xlint:all -Werror -d build/java tests/fixtures/Swing*.java tests/fixtures/scene/Scene.java
  once need_windows_runtimes
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 \
    "$build_cache/runtimes/dotnet-sdk/lib/dotnet/dotnet" format whitespace --folder \
    --verify-no-changes tests/fixtures/dotnet
  tests/clients/node_modules/.bin/eslint --config tests/clients/eslint.config.mjs tests/clients bench \
    tests/fixtures tests/packages/*.mjs examples/node
}

# tidy PRESET [ARGUMENT...]
# Most of clang-tidy's time goes to the headers, so the lint presets make each layer one unit.
tidy() {
  run-clang-tidy-22 -p "build/$1" -j "$(nproc)" -quiet -config-file .clang-tidy "${@:2}" 2>&1 |
    { grep -v -e 'warnings generated' -e '^$' || true; }
}

check_lint() {
  cmake --preset lint --log-level=WARNING >/dev/null
  tidy lint
}

check_windows_lint() {
  once need_cross_sources
  cmake --preset lint-windows --log-level=WARNING \
    "-DDESKHAND_CROSS_SOURCES=$build_cache/sources" >/dev/null
  local library
  library=$(x86_64-w64-mingw32-g++-posix -print-file-name=include)/c++
  tidy lint-windows -extra-arg={--target=x86_64-w64-mingw32,"-isystem$library"{,/x86_64-w64-mingw32}} \
    '/(deskhand_os|deskhand_platform|fixture|stand_in|stand_in_ocr|simulated_uia|windows_tests)\.dir/'
}

# The stage lint covers the platform layer of macOS, because the stand-in's build compiles it.
check_macos_lint() {
  need_macos_build_tools
  cmake --preset lint-macos --log-level=WARNING "-DDESKHAND_CROSS_SOURCES=$build_cache/sources" >/dev/null
  local library
  library=$(zig env | sed -n 's/.*lib_dir = "\(.*\)".*/\1/p')
  # zig configures its C++ library with macros.
  local macros
  mapfile -t macros < <(zig c++ -target aarch64-macos.13.0 -dM -E -x c++ /dev/null |
    sed -n 's/^#define \(_LIBCPP_\w*\) \(.*\)/-extra-arg=-D\1=\2/p')
  tidy lint-macos "${macros[@]}" -extra-arg={--target=arm64-apple-macos13,-nostdlibinc} \
    -extra-arg="-isystem$library/"{libcxx/include,libcxxabi/include} \
    -extra-arg="-idirafter$library/libc/include/any-macos-any" '/deskhand_os\.dir/'
}

# run_ctest PRESET LABEL_PATTERN [NAME_PATTERN]
# One test runs on each core. More would slow the programs under test enough to change their replies.
run_ctest() {
  mkdir -p "$run_folder/desktops"
  SHARED_DESKTOPS=$run_folder/desktops ctest --test-dir "build/$1" --label-regex "$2" \
    --tests-regex "${3:-${pattern:-.}}" --exclude-regex "$left_out" --parallel "$(nproc)" \
    --output-on-failure --no-tests=error
}

# Stops the desktops that the end-to-end tests have shared (see tests/end_to_end/linux/desktop.cpp).
stop_shared_desktops() {
  local lock
  for lock in "$run_folder"/desktops/*.lock; do
    [[ -e $lock ]] || continue
    DESKHAND_STATE=$run_folder/desktops "build/$preset/deskhand" desktop stop "$(basename "$lock" .lock)" >/dev/null
  done
}

# The libraries' types are generated from the program, so they are checked here and not with the format.
test_bindings() {
  build_bindings "build/$preset/deskhand"
  (cd bindings/node && node_modules/.bin/eslint)
  MYPYPATH=bindings/python /usr/bin/python3 -m mypy --strict --python-version 3.9 --cache-dir build/mypy \
    --no-error-summary bindings/python/deskhand examples/python
  local settings=(env -u DESKHAND_DESKTOP "DESKHAND_PROGRAM=$PWD/build/$preset/deskhand"
    "PYTHONPATH=$PWD/bindings/python" PYTHONDONTWRITEBYTECODE=1 LC_ALL=C.UTF-8 timeout 900)
  "${settings[@]}" /usr/bin/python3 -m pytest -q -p deskhand.pytest_plugin -p no:cacheprovider \
    --deskhand-output build/deskhand-results -n "$(nproc)" bindings/python/tests
  "${settings[@]}" node --test --test-reporter spec bindings/node/test/library.test.js
}

on_new_desktop() { env -u DESKHAND_DESKTOP "build/$preset/deskhand" desktop run -- "$@"; }

# This runs before the shards, so that they do not all make the Wine prefix and the list of tests.
list_windows_tests() { on_new_desktop scripts/test-on-wine list; }

# run_windows_tests wine|simulated
# The tests on one Wine desktop must run one at a time. So they are split into up to four shards,
# which run side by side on separate desktops. Each shard is bound to one core. That halves its time,
# because a program under Wine waits for the Wine server in most of its system calls.
run_windows_tests() {
  local step shard cores runs=() failed=0
  for step in build_linux_tests $(slow_steps_of "$1") list_windows_tests; do once "$step"; done
  read -ra cores < <(python3 -c 'import os; print(*sorted(os.sched_getaffinity(0))[:4])')
  [[ -z $pattern ]] || cores=("${cores[0]}")
  for shard in "${!cores[@]}"; do
    on_new_desktop taskset --cpu-list "${cores[shard]}" \
      scripts/test-on-wine "$1" "${pattern:-.}" $((shard + 1)) "${#cores[@]}" "$left_out" \
      &>"build/windows/$1-$((shard + 1)).log" &
    runs+=($!)
  done
  for shard in "${!cores[@]}"; do
    wait "${runs[shard]}" || failed=1
    cat "build/windows/$1-$((shard + 1)).log"
  done
  return "$failed"
}

# run_stage STAGE
run_stage() {
  case $1 in
    format) check_format ;;
    lint) check_lint ;;
    lint-windows) check_windows_lint ;;
    unit | golden | end-to-end)
      once build_linux_tests
      run_ctest "$preset" "$1"
      ;;
    contract)
      once build_linux_tests
      run_ctest "$preset" end-to-end "^Linux/(Contract|Controls|RichControls)\\..*(${pattern:-.}).*/gtk3\$"
      ;;
    linux)
      once build_linux_tests
      run_ctest "$preset" 'unit|golden|end-to-end'
      ;;
    debian13 | debian13-all)
      once build_linux_tests
      once need_debian13_programs
      [[ $1 == debian13-all ]] || local pattern=${pattern:-$debian13_sample}
      run_ctest "$preset" debian13
      ;;
    bindings)
      once build_linux_tests
      test_bindings
      ;;
    soak)
      once build_linux_tests
      # These counts give each toolkit each kind of scene once, and two races.
      scripts/soak --program "build/$preset/deskhand" --actions 700 --racing 200 --sample
      ;;
    chores)
      once build_linux_tests
      scripts/chores --program "build/$preset/deskhand" "${chores_sample[@]}"
      ;;
    wine | simulated) run_windows_tests "$1" ;;
    sanitize)
      once build_sanitized_tests
      run_ctest sanitize 'unit|golden'
      ;;
    macos)
      once build_macos_tests
      run_ctest sanitize macos
      ;;
    macos-link)
      scripts/macos-declarations
      once build_macos_programs
      check_macos_lint
      ;;
  esac
}
