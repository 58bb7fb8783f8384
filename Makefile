# Needs only Python 3.11+ and make: uv is fetched into .tools unless it is already installed.
PYTHON ?= python3
UV := $(or $(shell command -v uv 2>/dev/null),.tools/bin/uv)

.PHONY: start test lint bench

start: | $(UV) ## The bot if a token is set, else the demo
	@$(UV) run --locked --no-dev --all-extras chandelier

test: | $(UV)
	$(UV) run --locked pytest -n auto

bench: | $(UV)
	$(UV) run --locked --group bench python -m benchmarks $(ARGS)

lint: | $(UV)
	$(UV) run --locked ruff check .
	$(UV) run --locked ruff format --check .
	$(UV) run --locked mypy
	$(UV) run --locked lint-imports
	$(UV) run --locked hadolint Dockerfile

# Debian's Python comes without venv's pip, and some come without pip itself: try each way in turn.
.tools/bin/uv:
	@echo "Fetching uv into .tools"
	@($(PYTHON) -m venv .tools && .tools/bin/python -m pip install --quiet uv) >/dev/null 2>&1 \
		|| (rm -rf .tools && $(PYTHON) -m pip install --quiet --target .tools uv) >/dev/null 2>&1 \
		|| (rm -rf .tools && $(PYTHON) scripts/fetch_uv.py $@)
