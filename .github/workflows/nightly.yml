name: Nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v6.0.0
      - uses: ./.github/actions/setup
      - run: make conformance ARGS='--slow --shard ${{ matrix.shard }}/${{ strategy.job-total }}'
      - run: cp build/report/record.json shard-${{ matrix.shard }}.json
        if: ${{ !cancelled() }}
      - uses: actions/upload-artifact@v6.0.0
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  merge:
    needs: shard
    # A red shard still has a record, and the merge refuses to pass without one.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6.0.0
      - uses: ./.github/actions/setup
      - uses: actions/download-artifact@v7.0.0
        with:
          pattern: shard-*
          path: build/shards
          # Otherwise each artifact gets a folder of its own, unless there is only one.
          merge-multiple: true
      - run: make harness
      - run: >-
          target/release/conform report build/shards/shard-*.json
          --html build/report/index.html --json build/report/record.json --junit build/report/junit.xml
      - uses: actions/upload-artifact@v6.0.0
        if: ${{ !cancelled() }}
        with:
          name: report
          path: build/report
          overwrite: true

  vectors:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6.0.0
      - uses: ./.github/actions/setup
      - run: make vectors-check

  fuzz:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6.0.0
      - uses: ./.github/actions/setup
      - run: make fuzz ARGS='--time 15m --seed ${{ github.run_id }}'
      - uses: actions/upload-artifact@v6.0.0
        if: ${{ !cancelled() }}
        with:
          name: fuzz-report
          path: build/report
          overwrite: true

  purl:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6.0.0
        with:
          fetch-depth: 0
      - uses: ./.github/actions/setup
      - run: >-
          make purl SINCE="$(git rev-list -1 --first-parent --before='1 day ago' HEAD)"
          ARGS='--time 10m --seed ${{ github.run_id }}'
