// Package faults repeats each story of each kind once for every step that the operator takes in it, with a fault
// at that step. Each repeat must keep the invariants of package contract, and end as the undisturbed story did.
package faults

import (
	"flag"
	"fmt"
	"hash/fnv"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/berth-operator/berth/internal/lifecycle"
	"github.com/berth-operator/berth/test/harness"
	"github.com/berth-operator/berth/test/kueue"
)

var (
	all  = flag.Bool("all", false, "run every case, and not a sample")
	seed = flag.Uint64("seed", 1, "chooses the sample")
)

// sampleSize is how many cases of each story a sample has.
const sampleSize = 2

// sharp are cases that every sample has, since each alone guards a piece of the core.
var sharp = []string{
	"FlinkCluster/drain/500/status-eviction-1",
	"FlinkCluster/drain/403/status-eviction-1",
	"FlinkCluster/suspend/stale-cache/status-Stopping1_Suspend-1",
	"FlinkCluster/preempt/403/delete-poddisruptionbudgets-subject-taskmanager-pdb-1",
	"SparkApplication/delete/409/delete-pods-subject-0-driver-1",
	"SparkApplication/run/lost-reply/create-pods-subject-0-driver-1",
	"HugeGraphComputerJob/run/deletion/patch-hugegraphcomputerjobs-subject-1",
}

func TestMain(m *testing.M) {
	debug.SetGCPercent(400) // The operators run in this process, and a full run is short of CPU.
	harness.Main(m, harness.Suite{
		Parallel: 16,
		Engines: func() (engines []lifecycle.Served) {
			for _, kind := range kinds {
				engines = append(engines, kind.served)
			}
			return engines
		},
		// No story is about a crowded API server, and keeping its queues costs CPU.
		APIServerFlags: []string{"--enable-priority-and-fairness=false"},
		// Kueue's webhooks on pods would add a third to the cost. The contract suite has them on.
		Kueue: kueue.Options{NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: metav1.NamespaceDefault}}},
	})
}

func TestFaults(t *testing.T) {
	total := &tally{}
	t.Cleanup(func() {
		fmt.Print(total)
		if total.ran() == 0 && !t.Failed() {
			t.Error("no case ran")
		}
	})
	for _, kind := range kinds {
		t.Run(kind.served.Kind.Kind, func(t *testing.T) {
			t.Parallel()
			for _, story := range stories {
				if story.suits == nil || story.suits(kind) {
					t.Run(story.name, func(t *testing.T) { disturb(t, kind, story, total) })
				}
			}
		})
	}
}

// disturb tells a story once as it is, and then once for each case.
func disturb(t *testing.T, kind kind, story story, total *tally) {
	undisturbed := newRun(t, kind, story, nil)
	story.tell(undisturbed)
	want := undisturbed.settle()
	undisturbed.Berth.Stop()

	for _, trial := range choose(t.Name(), trialsOf(kind, story, undisturbed.tracer.steps())) {
		t.Run(trial.name(), func(t *testing.T) {
			var r *run
			t.Cleanup(func() { total.add(t, kind, trial.fault, r != nil && r.injector.hasFired()) })
			r = newRun(t, kind, story, &trial)
			if trial.fault.deletes {
				r.awaitRacingDeletion()
				return
			}
			story.tell(r)
			r.injector.lift()
			r.awaitOutcome(want)
		})
	}
}

// trial is one case of a story: a fault, and the step at which it strikes.
type trial struct {
	fault fault
	step  step
}

func (t trial) name() string { return t.fault.name + "/" + t.step.name }

func trialsOf(kind kind, story story, steps []step) (trials []trial) {
	for _, step := range steps {
		for _, fault := range faults {
			// Every story begins with the same start, so only the first is disturbed there.
			fresh := !step.starting || story.disturbsStart
			due := kind.fullMatrix || fault.crashes || step.engine
			if fault.deletes {
				due = step.starting
			}
			if fresh && due {
				trials = append(trials, trial{fault, step})
			}
		}
	}
	return trials
}

// choose ranks cases by a hash of their names, so that one step more or less leaves the sample as it is.
func choose(story string, trials []trial) []trial {
	if *all {
		return trials
	}
	size := sampleSize
	isSharp := func(t trial) bool {
		return slices.Contains(sharp, strings.TrimPrefix(story, "TestFaults/")+"/"+t.name())
	}
	for _, t := range trials {
		if isSharp(t) {
			size++
		}
	}
	rank := func(t trial) int {
		if isSharp(t) {
			return -1
		}
		hash := fnv.New32a()
		_, _ = fmt.Fprint(hash, t.name(), story, *seed)
		return int(hash.Sum32())
	}
	slices.SortFunc(trials, func(a, b trial) int { return rank(a) - rank(b) })
	return trials[:min(len(trials), size)]
}
