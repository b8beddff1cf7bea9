package contract

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/operator"
	"github.com/berth-operator/berth/test/harness"
)

func resourcesAreIsolated(t *testing.T, kind Kind) {
	scene(t, kind, "a bad spec stalls its resource and leaves what runs", containBadSpec)
	scene(t, kind, "a hung engine holds no worker", containHungEngine, func(o *operator.Options) { o.Workers = 1 })
	scene(t, kind, "a pod with forged labels is not counted or deleted", ignoreForgedPod)
	if !kind.StopsAtOnce {
		t.Run("a pod with forged labels is never dialled", func(t *testing.T) { neverDialForgedPods(t, kind) })
	}
	outlastMissingChildren(t, kind)
}

func containBadSpec(s *Scene) {
	r := s.Start("subject")
	pods := r.PodUIDs()
	r.Patch(s.Kind.Invalid)
	r.AwaitCondition(lifecycle.ConditionStalled, true, lifecycle.ReasonInvalidSpec, s.Kind.InvalidField)
	r.AwaitEvent(lifecycle.ReasonInvalidSpec, s.Kind.InvalidField)
	s.Start("neighbour")
	r.Patch(s.Kind.Mend)
	r.AwaitAttempt(1)

	r.Annotate(lifecycle.HandOffTimeoutAnnotation, "soon")
	r.AwaitCondition(lifecycle.ConditionStalled, true, lifecycle.HandOffTimeoutAnnotation)
	s.wantUntouched(r, pods)
}

func containHungEngine(s *Scene) {
	r := s.Start("subject")
	s.Engines.Busy(r)
	defer s.Engines.Hang()()
	r.Suspend(true)
	r.Reconcile()

	neighbour := s.Apply(s.Kind.Manifest("neighbour", image))
	s.Await("the neighbour's pods", func() error { return harness.Unless(len(neighbour.Pods("")) > 0, "it has none") })
}

func ignoreForgedPod(s *Scene) {
	s.Witness.Excuse(PodsGoFirst, OneAttemptAtATime) // The witness goes by labels.
	r := s.Start("subject")
	counted := r.Status().Lifecycle.Pods
	forged := &corev1.Pod{
		ObjectMeta: metav1.ObjectMeta{Namespace: s.Namespace, Name: "forged-7", Labels: map[string]string{
			lifecycle.OwnerLabel: string(r.UID), lifecycle.RoleLabel: s.Kind.Drained,
		}},
		Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "main", Image: image}}},
	}
	s.Must(s.Client.Create(s.Ctx, forged))
	s.Await("the forged pod to be ready", func() error {
		s.Must(s.Get(forged.Name, forged))
		return harness.Unless(engine.PodReady(forged), "it is %s", forged.Status.Phase)
	})
	if r.Reconcile(); r.Status().Lifecycle.Pods != counted {
		s.T.Errorf("the count of pods went from %s to %s", counted, r.Status().Lifecycle.Pods)
	}
	r.Delete(metav1.DeletePropagationBackground)
	r.AwaitGone()
	if s.Must(s.Get(forged.Name, forged)); forged.DeletionTimestamp != nil {
		s.T.Error("the forged pod was deleted")
	}
}
