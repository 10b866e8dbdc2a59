# Each target makes the virtual environment and installs what it needs.
PYTHON ?= python3
BIN := .venv/bin
LIBRARIES := .libraries

.PHONY: report test lint bench snapshots screenshot libraries

report: .venv/has-base
	$(BIN)/keyid-report questions/textbook.txt

test: .venv/has-test
	$(BIN)/pytest -q -n auto --maxprocesses 4

lint: .venv/has-test .venv/has-lint .venv/has-peers
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	$(BIN)/lint-imports --no-cache

# CORPORA=FOLDER times our engine on real sections, if they are not in ../shared/corpora.
bench: .venv/has-test .venv/has-peers
	$(BIN)/python -m tests.benchmarks $(CORPORA)

snapshots: .venv/has-test
	$(BIN)/pytest -q tests/tui --snapshot-update

screenshot: .venv/has-base
	$(BIN)/python docs/screenshot.py

# The chord parsers in docs/libraries get an environment of their own. It needs Node.js and npm.
libraries: $(LIBRARIES)/installed
	NODE_PATH="$(abspath $(LIBRARIES))/node_modules" $(LIBRARIES)/bin/keyid-report chords \
		$(addprefix -e ,$(sort $(wildcard docs/libraries/parsers/*.toml))) -e keyid --format html,md

$(LIBRARIES)/installed: pyproject.toml docs/libraries/requirements.txt docs/libraries/package.json
	$(PYTHON) -m venv $(LIBRARIES)
	$(LIBRARIES)/bin/pip install --quiet --disable-pip-version-check -e . -r docs/libraries/requirements.txt
	cp docs/libraries/package.json $(LIBRARIES)
	npm install --silent --no-package-lock --prefix $(LIBRARIES)
	touch $@

$(BIN)/python:
	$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "keyid needs Python 3.11 or later; name one with make PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/has-%: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.$(if $(filter base,$*),,[$*])'
	touch $@
