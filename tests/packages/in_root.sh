#!/usr/bin/env bash
# Uses one package in a bare root, as a user who is not root: in_root.sh deb|npm|wheel
# /opt/test has the tests, the examples and the wheels, and /opt/node has Node.
set -euxo pipefail
cd "$(mktemp -d)"
export HOME=$PWD
cp /opt/test/examples/{python,node}/* .

case $1 in
  deb)
    deskhand desktop run -- /opt/test/job.sh deskhand
    deskhand desktop run -- deskhand capture --format jpeg
    ;;
  npm)
    # conda-forge's Node looks for OpenSSL's settings in the folder where it was installed.
    export PATH=$PATH:/opt/node/bin OPENSSL_CONF=/dev/null
    # The entry that `npx` prints is the whole set-up of an MCP client.
    npx -y deskhand mcp --private --print-config claude >entry.json
    node /opt/test/first_call.mjs entry.json galculator
    npm install deskhand
    test "$(ls node_modules/@deskhand)" = linux-x64
    npx deskhand desktop run -- /opt/test/job.sh npx deskhand
    test "$(node multiply.mjs)" = 42
    ;;
  wheel)
    python3 -m venv --system-site-packages venv
    export PATH=$PWD/venv/bin:$PATH
    pip install --no-index --find-links /opt/test/python deskhand
    deskhand desktop run -- /opt/test/job.sh deskhand
    # Here the library must find its program without PATH.
    test "$(PATH=/usr/bin venv/bin/python multiply.py)" = 42
    python -m pytest -q test_calculator.py
    ;;
esac
