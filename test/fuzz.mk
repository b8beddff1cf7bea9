# Coverage-guided fuzzing. `make test` runs only the seeds.

# How long each Fuzz function runs.
FUZZTIME ?= 10s

# go test fuzzes one function at a time. An input that fails is saved in the package's testdata/fuzz.
.PHONY: fuzz
fuzz: ## Run every Fuzz function for FUZZTIME each (default 10s)
	@grep -rHoE --include='*_test.go' '^func Fuzz[A-Za-z0-9_]*' api cmd hack internal test | sort | { \
	status=0; \
	while IFS=': ' read -r file _ name; do \
		echo "$$name in $${file%/*}"; \
		go test -run '^$$' -fuzz "^$$name\$$" -fuzztime '$(FUZZTIME)' "./$${file%/*}" </dev/null || status=1; \
	done; \
	exit $$status; }
