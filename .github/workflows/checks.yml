name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      # The script installs Mesa, Xvfb, xdotool, Tiled, glslang-tools, Godot 3 and Wine by itself.
      - run: .ci/run

  # Here a missing OpenGL is a failure too. Only the tests that need Linux or one of its programs are skipped.
  desktop:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.15"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: astral-sh/setup-uv@v7
        with:
          python-version: ${{ matrix.python }}
      # With no GPU, Windows has only OpenGL 1.1. macOS has a software renderer of its own.
      - name: Install Mesa
        if: runner.os == 'Windows'
        uses: pyvista/setup-headless-display-action@v4
      - run: uv sync --locked
      - run: uv run minegl info
      - run: uv run pytest
