CONFORM := target/release/conform
TEST := build/test-venv/bin
LINT := build/lint-venv/bin
TEST_PACKAGES := python/requirements.txt requirements-dev.txt tools/mutants/requirements.txt
MAVEN := . scripts/toolchains.sh && LC_ALL=C.UTF-8 mvn --batch-mode --quiet --file java/pom.xml
REPORTS := --html build/report/index.html --json build/report/record.json --junit build/report/junit.xml

# The paths above hold only if cargo builds here.
export CARGO_TARGET_DIR := target

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help conformance conformance-full vectors vectors-check fuzz test test-browser test-install lint \
	purl mutants planted bench experiments clean harness ports no-reports

help: ## List the targets; ARGS='...' passes flags to the target's main command
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-18s %s\n", $$1, $$2 }' Makefile

conformance: ports harness no-reports ## Hold all four languages to the golden vectors, and look for drift
	$(CONFORM) run --drift $(REPORTS) $(ARGS)

conformance-full: ports harness no-reports ## The same with the slow cases, the oracles and the pitfalls
	$(CONFORM) run --slow --drift $(REPORTS) $(ARGS)
	$(CONFORM) vectors check

vectors: ports harness ## Regenerate the vectors, check them, and bring the snapshots up to date
	$(CONFORM) vectors regen $(ARGS)
	CONFORM=$(CONFORM) INSTA_UPDATE=always cargo test --locked --package snapshots
	$(CONFORM) vectors check

vectors-check: ports harness ## Check the vectors against the generator, the oracles and the pitfalls
	$(CONFORM) vectors check $(ARGS)

fuzz: ports harness no-reports ## Fuzz all four languages, for ten seconds by default
	$(CONFORM) fuzz $(REPORTS) $(ARGS)

# The ports' tests run while Rust compiles. The rest measure time, so they run alone.
# They start Python thousands of times, and a venv's starts without a version manager's shim or the user's `.pth` files.
test: ## Run the tests of the harness and of each language
	@scripts/setup.sh rust go java maven python
	@scripts/llvm-tools.sh
	@scripts/together.sh 'cargo test --locked --workspace --no-run' \
		'scripts/head-start.sh && . scripts/toolchains.sh && go -C go test ./...' \
		'$(MAVEN:--quiet=--no-transfer-progress) test' \
		'scripts/venv.sh build/test-venv $(TEST_PACKAGES) && $(TEST)/python -B -m pytest -q python'
	PATH="$$PWD/$(TEST):$$PATH" cargo test --locked --workspace -- $(ARGS)
	$(TEST)/python -B -m pytest -q tools/tests

test-browser: harness ## Click through the HTML report in Chromium, which must be installed
	scripts/venv.sh build/browser-venv tools/browser/requirements.txt
	CONFORM=$(CONFORM) build/browser-venv/bin/python -B -m pytest -q tools/browser

test-install: harness ## Install both binaries outside the checkout, and try them there
	scripts/test-install.sh

lint: ## Run every formatter check, linter and type checker
	@scripts/setup.sh rust go java maven python
	@scripts/venv.sh build/lint-venv $(TEST_PACKAGES) requirements-lint.txt
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	. scripts/toolchains.sh && ! gofmt -l go | grep . && go -C go vet ./...
	$(MAVEN) spotless:check test-compile
	$(LINT)/ruff format --check
	$(LINT)/ruff check
	$(LINT)/mypy
	scripts/lint-languages.sh
	scripts/lint-workflows.sh

purl: harness ## Install the purl libraries of five languages, run examples/purl, and fuzz it against SINCE=HEAD; needs npm
	@scripts/setup.sh maven
	. scripts/toolchains.sh && $(CONFORM) --config examples/purl run
	. scripts/toolchains.sh && $(CONFORM) --config examples/purl fuzz --since $(or $(SINCE),HEAD) $(ARGS)

mutants: ## Plant one-token bugs in the solvers and list those that the vectors miss; ARGS='--language go --file ends'
	@scripts/setup.sh rust go java python
	@cargo build --locked --release --workspace --bin gamedp
	@scripts/venv.sh build/mutants-venv python/requirements.txt tools/mutants/requirements.txt
	. scripts/toolchains.sh && build/mutants-venv/bin/python -B -m tools.mutants $(ARGS)

planted: harness ## Plant bugs in published libraries and count their divergences; needs npm; ARGS='--set tuning'
	@scripts/setup.sh maven
	@scripts/llvm-tools.sh
	@scripts/venv.sh build/planted/venv tools/planted/requirements.txt
	. scripts/toolchains.sh && build/planted/venv/bin/python -B -m tools.planted $(ARGS)

bench: harness ## Measure the harness against its peers; ARGS=--update-docs rewrites docs/performance.md
	@scripts/setup.sh maven
	@scripts/llvm-tools.sh
	@scripts/venv.sh build/bench-venv tools/bench/requirements.txt
	. scripts/toolchains.sh && build/bench-venv/bin/python -B -m tools.bench $(ARGS)

experiments: harness ## Measure what the tasks teach; ARGS=--update-docs rewrites docs/experiments.md
	@scripts/venv.sh build/experiments-venv tools/experiments/requirements.txt
	build/experiments-venv/bin/python -B -m tools.experiments $(ARGS)

clean: ## Remove builds, caches and reports; toolchains in .toolchains stay
	rm -rf target build .conform examples/purl/.conform

harness:
	@scripts/setup.sh rust go java python
	@cargo build --locked --release --workspace --bin conform

# One cargo builds both programs, so that the reference fills the core that the harness leaves idle.
ports:
	@scripts/setup.sh rust go java python
	@scripts/head-start.sh --bin conform

# A run that cannot start must not leave the last one's reports to be taken for its own.
no-reports:
	@rm -f build/report/*
