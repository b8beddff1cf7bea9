// Package contract is the one suite of Berth's promises, which every kind must pass.
package contract

import (
	"testing"

	"github.com/berth-operator/berth/test/harness"
	"github.com/berth-operator/berth/test/standin"
)

// Kind tells the suite how to drive one kind.
type Kind struct {
	// Manifest returns YAML whose last document is a resource of that name, with
	// pods of that image. It runs until it is stopped, requests less than 20 CPUs
	// in all, and has at least two pods in any role that can have several.
	Manifest func(name, image string) string
	// StandIn attaches stand-in engines to the pods of the test's namespace.
	StandIn func(*harness.Env) StandIn

	// Invalid is a merge patch that the schema accepts but Berth does not, Mend
	// one that undoes it, and InvalidField the path that Berth must name.
	Invalid, Mend, InvalidField string
	// Resize is a merge patch that changes what the pods request.
	Resize string

	// Drained is a role whose pods are handed off one by one.
	Drained string
	// StopsAtOnce is true if a stop of the whole resource has nothing to hand off.
	StopsAtOnce bool
}

// StandIn controls the stand-in engines of one test.
type StandIn interface {
	// Busy keeps any hand-off of a running resource from finishing, until finish is called.
	Busy(*harness.Resource) (finish func())
	// Hang makes the engines accept calls and never answer, until answer is called.
	// An engine that Berth never calls has nothing to do here.
	Hang() (answer func())
}

// Chronicler is a StandIn whose own record the witness checks too.
type Chronicler interface {
	// Journal returns what the engines have seen of the resources of that name.
	Journal(name string) standin.Journal
}

// Run checks the promises. Call it from a test of a package that uses harness.Main.
func Run(t *testing.T, kind Kind) {
	t.Parallel()
	for name, check := range map[string]func(*testing.T, Kind){
		"1 quota is honest":             quotaIsHonest,
		"2 admission is not an edit":    admissionIsNotAnEdit,
		"3 state is handed off":         stateIsHandedOff,
		"4 a drain ends":                drainsEnd,
		"5 a deletion ends":             deletionsEnd,
		"6 nothing runs twice":          nothingRunsTwice,
		"7 every wait shows its reason": waitsShowReasons,
		"8 one resource hurts no other": resourcesAreIsolated,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t, kind)
		})
	}
}
