package contract

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/test/controlplane"
	"github.com/berth-operator/berth/test/harness"
	"github.com/berth-operator/berth/test/standin"
)

// Witness records every version of a namespace's resources and their children.
// They share one etcd, so their resource versions give the true order of events,
// and the invariants can be checked at each step with no regard to timing.
type Witness struct {
	env  *harness.Env
	kind string
	// watched begins with the kind of the resources.
	watched []string
	// engines is nil if there is no journal to check.
	engines Chronicler
	excused map[Invariant]bool
}

// Watch starts a witness, which reports broken invariants when the test ends.
func Watch(e *harness.Env, kind Kind) *Witness {
	e.T.Helper()
	objects, err := controlplane.Decode([]byte(kind.Manifest("any", image)))
	e.Must(err)
	resource := objects[len(objects)-1]
	w := &Witness{
		env: e, kind: resource.GetKind(), excused: map[Invariant]bool{},
		watched: append([]string{resource.GetAPIVersion() + " " + resource.GetKind()}, childKinds...),
	}
	recordings.record(e, w.watched)
	e.T.Cleanup(func() {
		// What made a test fail is often a breach that came before.
		breaches := w.Breaches
		if e.T.Failed() {
			breaches = func() []string { return w.replay(math.MaxInt, nil) }
		}
		for _, breach := range breaches() {
			e.T.Error(breach)
		}
	})
	return w
}

// Excuse turns off invariants that the test itself breaks, as by deleting pods.
func (w *Witness) Excuse(invariants ...Invariant) {
	for _, invariant := range invariants {
		w.excused[invariant] = true
	}
}

// Objects returns the latest known version of each resource and child that exists. It asks nothing of the API server.
func (w *Witness) Objects() []*unstructured.Unstructured {
	latest := map[types.UID]*unstructured.Unstructured{}
	for _, change := range recordings.of(w.env.Namespace) {
		if object := change.object; change.gone || (object.GetKind() != w.kind && ownerOf(object) == "") {
			delete(latest, object.GetUID())
		} else {
			latest[object.GetUID()] = object
		}
	}
	return slices.Collect(maps.Values(latest))
}

// Breaches replays all that has happened so far.
func (w *Witness) Breaches() []string {
	// The journals are read first, so that the record has the attempt of each start in them.
	journals := map[string]standin.Journal{}
	for _, change := range recordings.of(w.env.Namespace) {
		if name := change.object.GetName(); change.object.GetKind() == w.kind && w.engines != nil {
			journals[name] = w.engines.Journal(name)
		}
	}
	return w.replay(w.CatchUp(), journals)
}

// replay checks what has happened up to a version.
func (w *Witness) replay(until int, journals map[string]standin.Journal) []string {
	changes := recordings.of(w.env.Namespace)
	slices.SortFunc(changes, func(a, b change) int { return cmp.Compare(a.version, b.version) })
	world := newWorld(w.kind, w.env.Berth.Traits(w.kind), w.excused)
	for _, change := range changes {
		if change.version <= until {
			world.apply(change)
		}
	}
	world.checkJournals(journals, w.warnedOfLoss)
	return world.breaches
}

// warnedOfLoss reads the log, since no event can be made in a namespace that is being deleted.
func (w *Witness) warnedOfLoss(name string) bool {
	return strings.Contains(w.env.Berth.Log(), " "+name+" "+lifecycle.ReasonHandOffMissed+" ")
}

// CatchUp returns a version, as of now, up to which the record is whole.
func (w *Witness) CatchUp() (until int) {
	w.env.T.Helper()
	for i, kind := range w.watched {
		live := listOf(kind)
		if w.env.List(live); i == 0 {
			until = versionOf(live)
		}
		w.env.Await("the witness to catch up", func() error { return harness.Unless(w.hasSeen(live), "its watch of %s lags", kind) })
	}
	return until
}

func (w *Witness) hasSeen(live *unstructured.UnstructuredList) bool {
	last := map[types.UID]change{}
	for _, change := range recordings.of(w.env.Namespace) {
		if change.object.GetKind()+"List" == live.GetKind() {
			last[change.object.GetUID()] = change
		}
	}
	for _, object := range live.Items {
		// What a namespace has from its start may be older than the record.
		relevant := object.GetKind() == w.kind || ownerOf(&object) != ""
		if relevant && last[object.GetUID()].version < versionOf(&object) {
			return false
		}
		delete(last, object.GetUID())
	}
	for _, change := range last {
		if !change.gone && change.version <= versionOf(live) {
			return false
		}
	}
	return true
}
