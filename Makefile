# Needs only Python 3.11 or later and make. Everything is installed into .venv, and uv into .tools if it is missing.
PYTHON ?= python3
PORT ?= 8000
DIR ?= .cluster
UV_VERSION := 0.13.15
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)
BIN := .venv/bin

.PHONY: demo test lint cluster install pins reference

demo: .venv/.installed
	$(BIN)/livingkb demo

test: .venv/.installed-dev
	UV="$(abspath $(UV))" $(BIN)/pytest $(ARGS)

lint: .venv/.installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

cluster: .venv/.installed
	@exec $(BIN)/python -m deploy.cluster --port "$(PORT)" --dir "$(DIR)"

install: .venv/.installed

reference: .venv/.installed
	$(BIN)/python -m deploy.reference

pins: | $(UV)
	$(UV) pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml -o requirements.txt
	$(UV) pip compile -q --universal --python-version 3.11 --no-header --no-annotate pyproject.toml --extra dev \
		--constraint requirements.txt -o requirements-dev.txt

.venv/.installed: pyproject.toml requirements.txt | $(UV)
	$(UV) venv -q --allow-existing --python $(PYTHON) .venv
	$(UV) pip install -q --python .venv -r requirements.txt -e .
	@touch $@

.venv/.installed-dev: .venv/.installed requirements-dev.txt
	$(UV) pip install -q --python .venv -r requirements-dev.txt
	@touch $@

# Some distributions ship Python without venv's own pip, and others without a global one.
.tools/bin/uv:
	($(PYTHON) -m venv .tools && .tools/bin/pip install -q uv==$(UV_VERSION)) \
		|| (rm -rf .tools && $(PYTHON) -m pip install -q --target .tools uv==$(UV_VERSION))
