PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# As a plain install would, so that commands start quickly where Python writes no bytecode itself.
BYTECODE := $(BIN)/python -m compileall -q src
# Installing compiles the catalogues, so a changed translation installs again.
SETUP := pyproject.toml constraints.txt $(wildcard src/baccarat/locale/*/LC_MESSAGES/*.po)

.PHONY: run play test lint lint-page wheel-check bench surface

run: .venv/game
	$(BIN)/baccarat serve

play: .venv/game
	$(BIN)/baccarat play

test: .venv/dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The only target that needs Node.js. It also brings axe-core, which the browser tests use.
lint-page: node_modules/.package-lock.json .venv/dev
	$(BIN)/python .ci/openapi.py | node .ci/api-types.js
	npm run --silent lint

wheel-check: .venv/dev
	bash .ci/check-wheel

surface: .venv/dev
	$(BIN)/python -m tests.promises.surface

bench: .venv/dev
	$(BIN)/python -m benchmarks $(ONLY)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund --loglevel error

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/game: $(SETUP) | $(BIN)/python
	@echo "Installing into .venv ..."
	@$(INSTALL) --editable .
	@$(BYTECODE)
	@touch $@

.venv/dev: $(SETUP) | $(BIN)/python
	@echo "Installing the development tools into .venv ..."
	@$(INSTALL) --editable ".[dev]"
	@$(BYTECODE)
	@touch $@ .venv/game
