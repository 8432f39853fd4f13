PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
DEMO := --index $(VENV)/demo-index

.PHONY: demo test lint

demo: $(VENV)/.installed
	$(BIN)/licet index --reference --replace $(DEMO)
	$(BIN)/licet query $(DEMO) \
		"Nobody is allowed to reverse engineer our firmware." \
		"Licensee shall not decompile or disassemble the Product." \
		"The Software is provided without warranty of any kind." \
		"Herons wade along the estuary at dusk."
	$(BIN)/licet search $(DEMO) --limit 3 can I use it to train AI
	$(BIN)/licet search $(DEMO) --topic benchmarking --stance must-not --by document --limit 3
	$(BIN)/licet evaluate $(DEMO)

test: $(VENV)/.installed
	$(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder

lint: $(VENV)/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(VENV)/.installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable ".[test,lint]"
	touch $@
