name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  CARGO_INCREMENTAL: 0

jobs:
  linux:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  # These have no software Vulkan device, so they run the tests that need none.
  without-vulkan:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - name: Keep line ends as they are
        run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - name: Install Ninja
        run: command -v ninja || pipx install ninja
      - run: cargo test --locked --no-fail-fast --all-features -p hlsl-core -p hlsl-build -p hlsl-macros -p hlsl-lsp
      - run: cargo test --locked --no-fail-fast -p hlsl-generated-tests
      - run: cargo test --locked --no-fail-fast -p hlsl-tests --test cargo

  platforms:
    strategy:
      fail-fast: false
      matrix:
        script: [wasm, oldest-rust, neovim, packages, workflow]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: tests/platforms/${{ matrix.script }}
        shell: bash -el {0}
