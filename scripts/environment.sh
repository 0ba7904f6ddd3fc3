# Sourced by the other scripts. `prepare EXTRAS` makes .venv and installs the project with those extras,
# unless that has been done since pyproject.toml last changed.

root=$(cd "$(dirname "$0")/.." && pwd)
venv="$root/.venv"

fail() {
    echo "$1" >&2
    exit 1
}

make_venv() {
    for python in ${PYTHON:-python3 python python3.14 python3.13 python3.12 python3.11}; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv --clear "$venv" >/dev/null 2>&1 && return
            rm -rf "$venv"
            fail "Could not make $venv; check that the folder is writable, and on Debian or Ubuntu install python3-venv."
        fi
    done
    fail "Superply needs Python 3.11 or newer; install it, or set PYTHON to its path."
}

prepare() {
    "$venv/bin/python" -c '' 2>/dev/null || make_venv
    stamp="$venv/installed-${1:-base}"
    wanted="$root $(cksum <"$root/pyproject.toml")"
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return
    echo "Installing Superply into $venv. This is done once." >&2
    "$venv/bin/python" -m pip --version >/dev/null 2>&1 || "$venv/bin/python" -m ensurepip >/dev/null
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --editable "$root${1:+[$1]}" >&2 ||
        fail "The installation failed; see pip's message above, and check the network."
    echo "$wanted" >"$stamp"
}
