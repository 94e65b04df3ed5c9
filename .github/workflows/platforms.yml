# Linux has its own checks, with real editors and TeX, in .ci/run. Here a test that lacks its program is skipped.
name: macOS and Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - run: python -m pip install -e ".[dev,mcp]"
      - name: Lint in the system's own shell and code page
        run: deskcheck lint --no-cache --fail-on never docs/*.md docs/example
      - run: python -m pytest -q -n auto
        env:
          # The tests write their own files without naming an encoding.
          PYTHONUTF8: "1"
