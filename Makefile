CONFORM := target/release/conform
DEV := build/dev-venv/bin
MAVEN := . scripts/toolchains.sh && LC_ALL=C.UTF-8 mvn --batch-mode --quiet --file java/pom.xml
REPORTS := --html build/report/index.html --json build/report/record.json --junit build/report/junit.xml

# The paths above hold only if cargo builds here.
export CARGO_TARGET_DIR := target

.DEFAULT_GOAL := help
.NOTPARALLEL:
.PHONY: help conformance conformance-full vectors vectors-check fuzz test test-browser test-install lint \
	purl mutants planted bench experiments clean harness dev-tools no-reports

help: ## List the targets; ARGS='...' passes flags to the target's main command
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-18s %s\n", $$1, $$2 }' Makefile

conformance: harness no-reports ## Hold all four languages to the golden vectors, and look for drift
	$(CONFORM) run --drift $(REPORTS) $(ARGS)

conformance-full: harness no-reports ## The same with the slow cases, the oracles and the pitfalls
	$(CONFORM) run --slow --drift $(REPORTS) $(ARGS)
	$(CONFORM) vectors check

vectors: harness ## Regenerate the vectors, check them, and bring the snapshots up to date
	$(CONFORM) vectors regen $(ARGS)
	INSTA_UPDATE=always cargo test --locked --quiet --package conform --test golden
	$(CONFORM) vectors check

vectors-check: harness ## Check the vectors against the generator, the oracles and the pitfalls
	$(CONFORM) vectors check $(ARGS)

fuzz: harness no-reports ## Fuzz all four languages, for ten seconds by default
	$(CONFORM) fuzz $(REPORTS) $(ARGS)

test: dev-tools ## Run the tests of the harness and of each language
	cargo test --locked --workspace -- $(ARGS)
	. scripts/toolchains.sh && go -C go test ./...
	$(MAVEN:--quiet=--no-transfer-progress) test
	$(DEV)/python -B -m pytest -q python
	$(DEV)/python -B -m pytest -q tools/tests

test-browser: harness ## Click through the HTML report in Chromium, which must be installed
	scripts/venv.sh build/browser-venv tools/browser/requirements.txt
	build/browser-venv/bin/python -B -m pytest -q tools/browser

test-install: harness ## Install both binaries outside the checkout, and try them there
	scripts/test-install.sh

lint: dev-tools ## Run every formatter check, linter and type checker
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets -- -D warnings
	. scripts/toolchains.sh && ! gofmt -l go | grep . && go -C go vet ./...
	$(MAVEN) spotless:check test-compile
	$(DEV)/ruff format --check
	$(DEV)/ruff check
	$(DEV)/mypy
	scripts/lint-languages.sh
	scripts/lint-workflows.sh

purl: harness ## Install the purl libraries of five languages, run examples/purl and fuzz it; needs npm
	@scripts/setup.sh maven
	. scripts/toolchains.sh && $(CONFORM) --config examples/purl run
	. scripts/toolchains.sh && $(CONFORM) --config examples/purl fuzz $(or $(ARGS),--seed 1 --cases 20000 --shrink-time 1m)

mutants: ## Plant one-token bugs in the solvers and list those that the vectors miss; ARGS='--language go --file ends'
	@scripts/setup.sh rust go java python
	@cargo build --locked --quiet --release --package gamedp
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
	@cargo build --locked --quiet --release --package conform

# A run that cannot start must not leave the last one's reports to be taken for its own.
no-reports:
	@rm -f build/report/*

dev-tools:
	@scripts/setup.sh rust go java maven python
	@scripts/llvm-tools.sh
	@scripts/venv.sh build/dev-venv python/requirements.txt requirements-dev.txt tools/mutants/requirements.txt
