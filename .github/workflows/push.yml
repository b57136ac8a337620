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
      # The ignored tests need C++ and Node.js, which the runner has.
      - run: make test ARGS=--include-ignored

  purl:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6.0.0
        with:
          # A pull request is checked out as a merge, whose first parent is its base.
          fetch-depth: 2
      - uses: ./.github/actions/setup
      - run: make purl SINCE=HEAD~1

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
