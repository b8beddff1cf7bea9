package limits

import (
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/engine"
)

// The bounds of internal/lifecycle, whose tests check that these are the same.
const (
	LongestMessage = 2048
	LongestNote    = 512
	MostDepartures = 32
	MostCleared    = 200
)

var (
	someTime = &metav1.Time{Time: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	someUID  = types.UID(strings.Repeat("u", 36))
	someName = strings.Repeat("n", 63)
)

func handOff(message string) lifecycle.HandOff {
	return lifecycle.HandOff{Cause: lifecycle.CausePreemption, ID: engine.Hash(), StartedAt: someTime, Deadline: someTime, Done: true, Message: message}
}

// WordiestStatus is the core's part of a status, with as much of the text as fits in every place that can
// have a long message at once, and with so many controllers.
func WordiestStatus(text string, controllers int) lifecycle.Status {
	message := engine.Clip(text, LongestMessage)
	status := lifecycle.Status{ObservedGeneration: 1 << 40, Lifecycle: lifecycle.State{
		Phase: lifecycle.PhaseStopping, Since: someTime, Pods: "1000/1000", Attempt: 1000, StartedAt: someTime, Revision: engine.Hash(), Queue: someName,
		Stop:   &lifecycle.Stop{HandOff: handOff(message)},
		Result: &lifecycle.Result{Reason: someName, Message: message, At: *someTime, RestartAt: someTime},
	}}
	// Reconciling and Stalled never hold together, nor do Admitted and Failed have a long message together.
	for _, kind := range []string{lifecycle.ConditionReady, lifecycle.ConditionStalled, lifecycle.ConditionDegraded, lifecycle.ConditionAdmitted} {
		status.Conditions = append(status.Conditions, condition(kind, message))
	}
	status.Conditions = append(status.Conditions, condition(lifecycle.ConditionReconciling, ""), condition(lifecycle.ConditionSuspended, ""))
	for range controllers {
		status.Lifecycle.Controllers = append(status.Lifecycle.Controllers, lifecycle.Controller{Role: "coordinator", Kind: "StatefulSet", Name: someName, UID: someUID})
	}
	return status
}

func condition(kind, message string) metav1.Condition {
	return metav1.Condition{Type: kind, Status: metav1.ConditionFalse, ObservedGeneration: 1 << 40, LastTransitionTime: *someTime, Reason: someName, Message: message}
}

// FullestStatus is WordiestStatus in the midst of a mass drain and a stop, with each list of pods full.
func FullestStatus(text string, controllers int) lifecycle.Status {
	status := WordiestStatus(text, controllers)
	state := &status.Lifecycle
	for range MostDepartures {
		state.Departures = append(state.Departures, lifecycle.Departure{
			Pod: someName, UID: someUID, Role: "shuffle-server", RequestedAt: *someTime, HandOff: handOff(engine.Clip(text, LongestNote)),
		})
		state.Drained = append(state.Drained, lifecycle.DrainedPod{Pod: someName, UID: someUID, Until: *someTime})
	}
	for range MostCleared {
		state.Stop.Cleared = append(state.Stop.Cleared, someUID)
	}
	return status
}
