OLDEST := 3.11
# The first of these that will do makes .venv. To choose one: make run PYTHON=/path/to/python
PYTHONS := $(if $(PYTHON),"$(PYTHON)",python3 $(addprefix python3.,15 14 13 12 11 16 17 18 19) python)
NEW_ENOUGH := import sys; sys.exit(sys.version_info < tuple(map(int, "$(OLDEST)".split("."))))
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile
# Browser tests take seconds each. `make test` has those of Play, and `make page-test` the others.
PAGE_TESTS := $(filter-out %/test_play.py,$(wildcard tests/web/page/test_*.py))
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt
# As a plain install would, so that commands start quickly where Python writes no bytecode itself.
BYTECODE := $(BIN)/python -m compileall -q src
# Installing compiles the catalogues, so a changed translation installs again.
SETUP := pyproject.toml constraints.txt $(wildcard src/baccarat/locale/*/LC_MESSAGES/*.po)
USABLE := $(BIN)/python -c 'import pip; $(NEW_ENOUGH)' >/dev/null 2>&1

.PHONY: run play test page-test slow-test lint lint-page wheel-check site site-test bench surface

run: .venv/game
	$(BIN)/baccarat serve

play: .venv/game
	$(BIN)/baccarat play

test: .venv/dev
	@$(PYTEST) -m "not slow" $(addprefix --ignore=,$(PAGE_TESTS))

page-test: node_modules/.package-lock.json .venv/dev
	@$(PYTEST) -m "not slow" $(PAGE_TESTS)

slow-test: .venv/dev
	$(PYTEST) -m slow

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# This needs Node.js, as the site does. It also brings axe-core, which the browser tests use.
lint-page: node_modules/.package-lock.json .venv/dev
	$(BIN)/python .ci/openapi.py | node .ci/api-types.js
	npm run --silent lint

wheel-check: .venv/dev
	bash .ci/check-wheel

site: node_modules/.package-lock.json .venv/game
	$(BIN)/python -m hosting $(if $(ADDRESS),--address "$(ADDRESS)")

site-test: site .venv/dev
	$(BIN)/pytest --numprocesses 2 --site site tests/web/page

surface: .venv/dev
	$(BIN)/python -m tests.promises.surface

bench: site .venv/dev
	$(BIN)/python -m benchmarks $(ONLY)

node_modules/.package-lock.json: package-lock.json
	npm ci --no-audit --no-fund --loglevel error

# Start again if the first install never finished, or if its Python is too old, gone or without pip.
ifneq ($(shell test ! -e .venv/unfinished && $(USABLE) && echo yes),yes)
.PHONY: .venv/pyvenv.cfg
endif

.venv/pyvenv.cfg:
	@found=; for python in $(PYTHONS); do \
	    "$$python" -c '$(NEW_ENOUGH)' >/dev/null 2>&1 || continue; \
	    found=$$python; \
	    "$$python" -c 'import ensurepip, venv' >/dev/null 2>&1 || continue; \
	    echo "Making .venv with $$python ..."; \
	    rm -rf .venv; \
	    "$$python" -m venv .venv && $(USABLE) && touch .venv/unfinished && exit 0; \
	    rm -rf .venv; \
	done; \
	if [ -n "$$found" ]; then \
	    echo "$$found could not make .venv. On Debian and Ubuntu, install python3-venv."; \
	else \
	    echo "baccarat needs Python $(OLDEST) or later, and $(if $(PYTHON),$(PYTHON) is not one,none is on PATH)."; \
	    echo "Install it from https://www.python.org/downloads/ or your package manager."; \
	fi >&2; \
	echo "Then try again, or name a Python: make $(or $(MAKECMDGOALS),run) PYTHON=/path/to/python" >&2; \
	exit 1

.venv/game: $(SETUP) .venv/pyvenv.cfg
	@echo "Installing into .venv ..."
	@$(INSTALL) --editable .
	@$(BYTECODE)
	@rm -f .venv/unfinished
	@touch $@

.venv/dev: $(SETUP) .venv/pyvenv.cfg
	@echo "Installing the development tools into .venv ..."
	@$(INSTALL) --editable ".[dev]"
	@$(BYTECODE)
	@rm -f .venv/unfinished
	@touch $@ .venv/game
