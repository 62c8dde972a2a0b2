#!/usr/bin/env bash
# The main job: multiplies in a calculator, with a click, real keys and a script, and takes a picture.
# The arguments are the command that starts deskhand. The job needs a desktop, and a user who is not root.
set -euo pipefail
test "$(id -u)" != 0
galculator &
"$@" click 6 --window galculator --timeout 120 -q
"$@" type '*7' --window galculator -q
"$@" capture --window galculator --annotate >/dev/null
printf 'window galculator\nclick =\nexpect --target edit: --value 42\n' | "$@" replay - --timeout 60
