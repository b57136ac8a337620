name: Push

on:
  push:
  pull_request:

permissions:
  contents: read

concurrency:
  group: push-${{ github.ref }}
  cancel-in-progress: true

jobs:
  conformance:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6.0.0
      - uses: ./.github/actions/setup
      - run: make conformance
      - uses: actions/upload-artifact@v6.0.0
        if: ${{ !cancelled() }}
        with:
          name: report
          path: build/report

  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6.0.0
      - uses: ./.github/actions/setup
        with:
          cache: test
      - run: make lint
      - run: scripts/lint-workflows.sh
      - run: make test
      - name: Check solutions in C++ and JavaScript, whose toolchains the runner has
        run: cargo test --locked --package conform --test users -- --ignored

  install:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6.0.0
        with:
          # Cargo clones this checkout, and needs its whole history.
          fetch-depth: 0
      - uses: ./.github/actions/setup
        with:
          cache: install
      - run: make test-install
