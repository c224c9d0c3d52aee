name: Tests

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13", "3.14"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: ${{ matrix.python }}
      - run: uv run --frozen pytest -q -n auto --dist worksteal

  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
      - run: sudo apt-get update && sudo apt-get install -y tmux zsh fish
      - run: .ci/run

  slow:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    strategy:
      fail-fast: false
      matrix:
        check:
          - MONKEY_KEYS=10000 scripts/test -q -n auto --dist worksteal -m slow
          - HYPOTHESIS_PROFILE=long scripts/test -q -n auto --dist worksteal -m hypothesis
          - .venv/bin/python -m tests.kills 200 && .venv/bin/python -m tests.tui.host.kills 50
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - run: sudo apt-get update && sudo apt-get install -y tmux zsh fish
      - run: scripts/test --version && .venv/bin/python -m uv sync --frozen --inexact --extra cluster
      - run: ${{ matrix.check }}
