PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test test-offline test-lab test-slow lint docs lab samples kit bench

demo: $(INSTALLED)  ## Diagnose a sample bundle
	@$(BIN)/kubecoroner analyze sample-bundles/b-kube-dns.zip

# The lab's tests mostly wait, so the others run beside them.
test: $(INSTALLED)  ## Run the tests, with LONG=1 the long ones too; the lab's skip where it cannot run
	$(MAKE) --jobs=2 --output-sync --no-print-directory test-offline test-lab

test-offline: $(INSTALLED)  ## Run the tests that need no lab
	nice $(BIN)/pytest -m 'not lab and not slow$(if $(LONG),, and not long)' --numprocesses=auto

test-lab: $(INSTALLED)
	$(BIN)/pytest -m 'lab and not slow'

test-slow: $(INSTALLED)  ## Check each rule's `needs`, reports on less evidence, more inputs, and the fixes in the lab; run it after you change a rule
	$(BIN)/pytest -m 'slow and not lab' --numprocesses=auto
	$(BIN)/pytest -m 'slow and lab'

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports --no-cache
	$(BIN)/mypy

docs: $(INSTALLED)  ## Rewrite the generated pages
	$(BIN)/python -m tools.reference_pages

kit: $(INSTALLED)  ## Build the offline kit in dist/; ARCH=arm64 for the other architecture
	$(BIN)/python -m kit $(ARCH)

bench: $(INSTALLED)  ## Measure the product beside kubectl, jq and grep; ONLY='pods logs' for a part
	$(BIN)/python -m tests.benchmarks $(ONLY)

lab:  ## Install the lab's programs; needs root, Debian and micromamba
	tests/lab/install.sh

samples: $(INSTALLED)  ## Record sample-bundles/ again from the lab
	$(BIN)/python -m tests.lab record

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	$(BIN)/python -m compileall -q kubecoroner analysis snapshot
	@touch $@
