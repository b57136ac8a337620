name: Set up
description: Installs the four toolchains, and restores what they built last time.

inputs:
  cache:
    description: Jobs that give the same name share their Rust builds.
    default: release

runs:
  using: composite
  steps:
    - name: Install Rust
      shell: bash
      run: |
        rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
        rustup default 1.95.0
    - uses: actions/setup-go@v6.5.0
      with:
        go-version: "1.26"
        cache-dependency-path: go/go.mod
    - uses: actions/setup-java@v5.0.0
      with:
        distribution: temurin
        java-version: "17"
        cache: maven
    - uses: actions/setup-python@v6.0.0
      with:
        python-version: "3.11"
        cache: pip
        cache-dependency-path: |
          python/requirements.txt
          requirements-dev.txt
          requirements-lint.txt
    - uses: actions/cache@v5.0.0
      with:
        path: |
          ~/.cargo/registry
          target
          build/install-target
        key: cargo-${{ inputs.cache }}-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'Cargo.toml', '.github/actions/setup/action.yml') }}
        restore-keys: cargo-${{ inputs.cache }}-${{ runner.os }}-
