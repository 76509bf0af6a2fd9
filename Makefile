PYTHON ?= python3
BIN := .venv/bin
# glibc keeps freed memory for the next bitmap, and takes it in large pages.
QUICK_MALLOC := GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=67108864
# Left to find its plugins, pytest would compile all of Hypothesis again in each process.
PLUGINS := --disable-plugin-autoload -p xdist -p _hypothesis_pytestplugin

.PHONY: demo test lint bench pictures reference

demo: .venv/installed
	$(BIN)/ppgen build scooped --booklet

test: .venv/installed-dev
	$(BIN)/python -m compileall -q generator  # many tests start ppgen, which may not write bytecode
	$(QUICK_MALLOC) $(BIN)/pytest -n auto --dist worksteal $(PLUGINS)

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
