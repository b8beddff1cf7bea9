package contract

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/operator"
	"github.com/berth-operator/berth/test/harness"
)

const (
	image = "example.test/engine:1"
	// quota is enough for one resource; a rival that asks for all of it preempts.
	quota = "20"
)

// Scene is one test of one kind, watched by a Witness.
type Scene struct {
	*harness.Env
	Kind    Kind
	Engines StandIn
	Witness *Witness
}

// NewScene starts an operator and the kind's stand-ins. When the test ends, the
// witness checks all that happened.
func NewScene(t *testing.T, kind Kind, configure ...func(*operator.Options)) *Scene {
	t.Helper()
	return Stage(harness.New(t, configure...), kind)
}

// Stage is NewScene for a test that has its environment already.
func Stage(e *harness.Env, kind Kind) *Scene {
	e.T.Helper()
	s := &Scene{Env: e, Kind: kind, Engines: kind.StandIn(e), Witness: Watch(e, kind)}
	s.Witness.engines, _ = s.Engines.(Chronicler)
	return s
}

// scene runs one case of a promise.
func scene(t *testing.T, kind Kind, name string, check func(*Scene), configure ...func(*operator.Options)) {
	t.Helper()
	t.Run(name, func(t *testing.T) { check(NewScene(t, kind, configure...)) })
}

// Start applies a resource and waits until it runs.
func (s *Scene) Start(name string) *harness.Resource {
	s.T.Helper()
	return s.awaitRunning(s.Apply(s.Kind.Manifest(name, image)))
}

// StartQueued is Start through a queue of the scene's own.
func (s *Scene) StartQueued(name string) *harness.Resource {
	s.T.Helper()
	s.Queue(quota)
	return s.awaitRunning(s.Apply(harness.Queued(s.Kind.Manifest(name, image))))
}

// awaitRunning waits for all pods too: some kinds are Ready with only the first.
func (s *Scene) awaitRunning(r *harness.Resource) *harness.Resource {
	s.T.Helper()
	r.AwaitStatus("all its pods", AllUp)
	return r
}

// victim returns a ready pod of the role that is drained.
func (s *Scene) victim(r *harness.Resource) *corev1.Pod {
	s.T.Helper()
	pods := r.Pods(s.Kind.Drained)
	i := slices.IndexFunc(pods, func(pod corev1.Pod) bool { return engine.PodReady(&pod) })
	if i < 0 {
		s.T.Fatalf("no pod of role %s is ready", s.Kind.Drained)
	}
	return &pods[i]
}

// wantUntouched fails the test unless just these pods exist, none of them terminating.
func (s *Scene) wantUntouched(r *harness.Resource, pods map[string]types.UID) {
	s.T.Helper()
	if diff := cmp.Diff(pods, r.PodUIDs()); diff != "" {
		s.T.Fatalf("the pods have changed (-before +after):\n%s", diff)
	}
	for _, pod := range r.Pods("") {
		if pod.DeletionTimestamp != nil {
			s.T.Fatalf("pod %s is being deleted", pod.Name)
		}
	}
}

// childKinds are those that garbage collection or Berth must remove.
var childKinds = []string{
	"v1 Pod", "v1 Service", "v1 ConfigMap", "v1 Secret", "v1 ServiceAccount", "apps/v1 StatefulSet", "apps/v1 Deployment", "batch/v1 Job",
	"policy/v1 PodDisruptionBudget", "autoscaling/v2 HorizontalPodAutoscaler", "networking.k8s.io/v1 NetworkPolicy", "kueue.x-k8s.io/v1beta2 Workload",
}

// Children returns what carries a resource's owner label.
func Children(r *harness.Resource) []unstructured.Unstructured {
	r.T.Helper()
	var children []unstructured.Unstructured
	for _, kind := range childKinds {
		list := listOf(kind)
		r.List(list, r.Owned())
		children = append(children, list.Items...)
	}
	return children
}

// AwaitNothingLeft waits until a resource and all that it made are gone.
func AwaitNothingLeft(r *harness.Resource) {
	r.T.Helper()
	r.AwaitGone()
	r.Await("the children of "+r.Name+" to go", func() error {
		for _, child := range Children(r) {
			return harness.Unless(false, "%s %s remains", child.GetKind(), child.GetName())
		}
		return nil
	})
}
