# Sourced by the other scripts: sets $bin, after making .venv if it is missing or out of date.
root=$(CDPATH= cd -- "$(dirname -- "$0")/.." && pwd)
bin=$root/.venv/bin

find_python() {
    for python in ${PYTHON:-python3 python3.15 python3.14 python3.13 python3.12 python3.11 python}; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "Triptych needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
    exit 2
}

# ensure play|test: the tools for tests are installed only for those who run them.
ensure() {
    stamp=$root/.venv/ready-to-$1
    wanted="$root $(cat "$root/uv.lock" "$root/pyproject.toml" | cksum)"
    [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ] && return

    echo "Setting up .venv (needed once)..." >&2
    if ! "$bin/python" -m uv --version >/dev/null 2>&1; then
        find_python
        "$python" -m venv --clear "$root/.venv" >&2
        "$bin/python" -m pip install --quiet --disable-pip-version-check "uv>=0.9" >&2
    fi
    [ "$1" = play ] && groups=--no-dev || groups=
    # Without bytecode the first start takes five times as long.
    UV_PROJECT_ENVIRONMENT=$root/.venv "$bin/python" -m uv sync --project "$root" --quiet \
        --python "$bin/python" --frozen --inexact --compile-bytecode $groups \
        --reinstall-package triptych >&2
    "$bin/python" -m compileall -q "$root/core" "$root/tui" >&2
    echo "$wanted" >"$stamp"
}
