# The systematic run of faults. See docs/faults.md.

# CASE=<regex> picks cases by name, as go test -run does.
CASE ?=

.PHONY: faults
faults: test-tools ## Repeat each story with a fault at each of its steps (some cases: CASE=FlinkCluster/suspend/crash)
	go test -count=1 -timeout 90m -v -run 'TestFaults/$(value CASE)' ./test/faults -all $(TESTFLAGS) | \
		grep --line-buffered -Ev '^(=== (RUN|PAUSE|CONT)| *--- PASS)'
