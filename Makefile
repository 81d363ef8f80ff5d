PYTHON ?= python3
UV := $(or $(shell command -v uv),.tools/bin/uv)
RUN := $(UV) run --frozen

.PHONY: serve test lint format eval bench

serve: $(UV)
	$(RUN) recollect serve $(ARGS)

test: $(UV)
	$(RUN) pytest $(ARGS)

lint: $(UV)
	$(RUN) ruff check
	$(RUN) ruff format --check
	$(RUN) mypy
	$(RUN) lint-imports

format: $(UV)
	$(RUN) ruff format
	$(RUN) ruff check --fix

eval: $(UV)
	$(if $(DATA),,$(error Name a file of conversations: make eval DATA=conversations.jsonl))
	$(RUN) python -m loadtests.evaluate "$(DATA)" $(ARGS)

bench: $(UV)
	$(if $(DATA),,$(error Name files of conversations: make bench DATA="a.jsonl b.jsonl"))
	$(RUN) python -m loadtests.bench $(DATA) $(ARGS)

.tools/bin/uv:
	$(PYTHON) scripts/get_uv.py .tools
