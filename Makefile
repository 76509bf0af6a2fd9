PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint bench pictures reference

demo: .venv/installed
	$(BIN)/ppgen build scooped --booklet

test: .venv/installed-dev
	$(BIN)/python -m compileall -q generator  # many tests start ppgen, which may not write bytecode
	$(BIN)/pytest -n auto --dist worksteal

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/oxlint --deny-warnings generator/ppgen/preview/static

bench: .venv/installed-bench
	$(BIN)/python tests/benchmarks/run.py

reference: .venv/installed
	$(BIN)/python -m ppgen.schema docs/schemas
	$(BIN)/python docs/reference.py

pictures: .venv/installed-dev
	$(BIN)/python docs/pictures.py $(ONLY)

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e .
	touch $@

.venv/installed-%: pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check -e '.[$*]'
	touch $@ .venv/installed
