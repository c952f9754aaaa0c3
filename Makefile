PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable

.PHONY: demo run test check bench

demo: .venv/installed
	@$(BIN)/deckhand demo

run: .venv/installed
	@$(BIN)/deckhand run

test: .venv/installed-dev
	$(BIN)/pytest -q

check: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

BENCHMARKS ?= start game3 mull deck dedup meta brew brew_quality brew_formats load
bench: .venv/installed-dev
	@for name in $(BENCHMARKS); do echo "== $$name"; OPENBLAS_NUM_THREADS=1 $(BIN)/python -m tests.bench.$$name || exit 1; done

.venv/installed: pyproject.toml constraints.txt
	@echo "Setting up .venv, which takes a minute or two the first time."
	@$(PYTHON) -m venv .venv
	@$(INSTALL) .
	@touch $@

.venv/installed-dev: .venv/installed
	$(INSTALL) ".[dev]"
	@touch $@
