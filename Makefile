PYTHON ?= python3
BIN := .venv/bin
DEMO := runs/demo
# One torch thread a worker: more of them than there are cores run many times slower.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile

.PHONY: demo test test-postgres test-wheel lint docs released lock

# SmolLM3 was not trained for Korean. Few requests at once keep its cache, and so the run, under 8 GB.
demo: .venv/installed
	$(BIN)/firsthand audit decisions --model hf:HuggingFaceTB/SmolLM3-3B --reasoning off --language en \
		--limit 600 --evenly --max-tokens 24 --concurrency 24 --out $(DEMO)

test: .venv/installed
	$(PYTEST)

# A protocol needs no database, and a rehearsal always makes its own. The rest are slow tours in a browser,
# of apps whose other tests run on both databases. ON_SQLITE_ALONE= runs them all.
ON_SQLITE_ALONE := core/protocol server/rehearsal runs/audits/test_browser.py \
	findings/test_findings_in_browser.py findings/frames/test_in_browser.py \
	governance/organiser/test_in_a_browser.py studies/signin/test_accounts_in_browser.py
test-postgres: .venv/installed
	TEST_DATABASE=postgres $(PYTEST) tests/web $(addprefix --ignore=tests/web/,$(ON_SQLITE_ALONE))

# Installs the wheel in a venv of its own. INSTALL_FROM=git+file://$PWD installs the last commit instead.
test-wheel: .venv/installed
	$(BIN)/python -m pytest tests/shipping/installed.py

docs: .venv/installed
	$(BIN)/python -m firsthand.cli.reference docs/reference/commands.md

# Once for each release: what this version writes, for every later one to open.
released: .venv/installed
	cd tests && ../$(BIN)/python -m released.make

lint: .venv/installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Pins what is installed now. A local label such as +cpu is dropped, so that any build will do.
lock:
	$(BIN)/python -m pip freeze --exclude-editable | sed 's/+[a-z0-9.]*$$//' > constraints.txt

.venv/installed: pyproject.toml constraints.txt
	@$(PYTHON) -c 'import sys; sys.exit("Firsthand needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[local,postgres,dev]"
	$(BIN)/python -m compileall -q src
	@touch $@
