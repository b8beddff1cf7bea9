package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/disruption"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/store"
)

// gateMargin is how long past a deadline the webhooks leave a pod to the
// reconciler. After it they let the pod go, so that nothing can wedge a drain.
const gateMargin = 30 * time.Second

// mostUnrecorded bounds the memory of evictions that could not be recorded.
const mostUnrecorded = 4096

var errOutdated = errors.New("the cached resource is out of date")

// hold is a pod that may not go without a hand-off.
type hold struct {
	resource *store.Resource
	state    lifecycle.State
	timeout  time.Duration
	// handOff is the one on record that covers the pod, if any.
	handOff *lifecycle.HandOff
}

// HoldEviction implements disruption.Gate. It records the request, for the
// reconciler to carry out.
func (r *Reconciler) HoldEviction(ctx context.Context, pod *corev1.Pod, dryRun bool) string {
	resource := r.ownerOf(pod)
	for resource != nil && r.served.Kind.Roles[engine.RoleOf(pod)].HandsOff {
		held := r.holdOf(resource, pod)
		if held == nil {
			break
		}
		if findDeparture(&held.state, pod.UID) != nil {
			return held.explain(pod)
		}
		if allowance := disruption.AllowanceFor(pod, r.Store.BudgetsOver(resource)); allowance.Forbids(0) && engine.PodReady(pod) {
			return allowance.Refusal()
		}
		departure := newDeparture(pod, lifecycle.CauseDrain, r.Clock.Now())
		if dryRun || len(held.state.Departures) >= mostDepartures {
			return held.explain(pod)
		}
		err := r.record(ctx, held, departure)
		if errors.Is(err, errOutdated) {
			if resource, err = r.readLive(ctx, resource); err == nil {
				continue
			}
		}
		switch {
		case err == nil:
			r.unrecorded.Remove(pod.UID)
		case r.Clock.Since(r.unrecordedSince(pod)) < gateMargin:
			return fmt.Sprintf("Berth must hand off before pod %s goes, and cannot record that yet: %v", pod.Name, err)
		default:
			log.FromContext(ctx).Error(err, "Letting an eviction pass, since it cannot be recorded", "pod", pod.Namespace+"/"+pod.Name)
			return ""
		}
		return held.explain(pod)
	}
	return ""
}

// unrecordedSince returns when recording a pod's eviction first failed. One failed write must not cost
// any state, but a Berth that can write nothing is as good as down.
func (r *Reconciler) unrecordedSince(pod *corev1.Pod) time.Time {
	since, known := r.unrecorded.Get(pod.UID)
	if !known {
		since = r.Clock.Now()
		r.unrecorded.Add(pod.UID, since)
	}
	return since.(time.Time)
}

// record adds a departure to the status. A drain evicts many pods at once, and
// under a version lock they would defeat each other, so only the first takes one.
func (r *Reconciler) record(ctx context.Context, held *hold, departure lifecycle.Departure) error {
	const list = "/status/lifecycle/departures"
	writer := r.Store.NewWriter(r.Client)
	if len(held.state.Departures) == 0 {
		if err := writer.SetStatus(ctx, held.resource.Handle(), list, []lifecycle.Departure{departure}); !apierrors.IsConflict(err) {
			return err
		}
	}
	err := writer.AppendStatus(ctx, held.resource.Handle(), list, departure)
	if apierrors.IsInvalid(err) {
		return errOutdated
	}
	return err
}

// Replaced implements disruption.Gate.
func (r *Reconciler) Replaced(pod *corev1.Pod) bool {
	resource := r.ownerOf(pod)
	if resource == nil {
		return false
	}
	state := commonStatus(resource).Lifecycle
	return findDeparture(&state, pod.UID) == nil && slices.ContainsFunc(state.Drained, func(drained lifecycle.DrainedPod) bool {
		return drained.Pod == pod.Name && drained.UID != pod.UID && r.Clock.Now().Before(drained.Until.Time)
	})
}

// HoldDeletion implements disruption.Gate.
func (r *Reconciler) HoldDeletion(pod *corev1.Pod) string {
	resource := r.ownerOf(pod)
	if resource == nil || !r.served.Kind.Roles[engine.RoleOf(pod)].GuardsDeletes || !r.controllerExists(resource, pod) {
		return ""
	}
	held := r.holdOf(resource, pod)
	switch {
	case held == nil || (held.handOff != nil && held.handOff.Done):
		return ""
	case held.handOff != nil || resource.DeletionTimestamp != nil:
		return held.explain(pod)
	}
	return fmt.Sprintf("pod %s of %s %s may hold the only copy of data. To retire it, evict it, and Berth removes it after a hand-off: "+
		"kubectl drain %s --pod-selector statefulset.kubernetes.io/pod-name=%s (then uncordon the node). To skip the hand-off, set the annotation %s of the %s to 0s",
		pod.Name, resource.Kind, resource.Name, pod.Spec.NodeName, pod.Name, lifecycle.HandOffTimeoutAnnotation, resource.Kind)
}

// holdOf returns nil if the pod may go as it is.
func (r *Reconciler) holdOf(resource *store.Resource, pod *corev1.Pod) *hold {
	now := r.Clock.Now()
	held := &hold{resource: resource, state: commonStatus(resource).Lifecycle}
	held.timeout, _ = r.Limits.HandOffTimeout(r.served.Kind, resource)
	if !owns(resource.UID, &held.state, pod) || !held.state.Active() || held.timeout == 0 || !engine.PodAtWork(pod, now) || r.Store.NodeLost(pod) {
		return nil
	}
	var letGoAt time.Time
	if resource.DeletionTimestamp != nil {
		letGoAt = resource.DeletionTimestamp.Add(held.timeout)
	}
	switch stop, departure := held.state.Stop, findDeparture(&held.state, pod.UID); {
	case stop != nil && (stop.Done || slices.Contains(stop.Cleared, pod.UID)):
		return nil
	case stop != nil && !mayWait(stop.Cause):
		held.handOff, letGoAt = &stop.HandOff, stop.Deadline.Time
	case departure != nil && departure.Deadline != nil:
		held.handOff, letGoAt = &departure.HandOff, departure.Deadline.Time
	case departure != nil:
		// No turn takes longer than the hand-offs before it, and a wait after each.
		held.handOff, letGoAt = &departure.HandOff, departure.RequestedAt.Add(time.Duration(2*len(held.state.Departures))*held.timeout)
	case stop != nil:
		held.handOff = &stop.HandOff
	}
	if !letGoAt.IsZero() && now.After(letGoAt.Add(gateMargin)) {
		return nil
	}
	return held
}

func (h *hold) explain(pod *corev1.Pod) string {
	progress := fmt.Sprintf("handing off first, for at most %s", h.timeout)
	if h.handOff != nil {
		progress = describeHandOff(*h.handOff)
	}
	return fmt.Sprintf("Berth will remove pod %s of %s %s itself, and is %s", pod.Name, h.resource.Kind, h.resource.Name, progress)
}

func (r *Reconciler) ownerOf(pod *corev1.Pod) *store.Resource {
	return r.resources.ResourceWithUID(pod.Namespace, types.UID(pod.Labels[lifecycle.OwnerLabel]))
}

func (r *Reconciler) controllerExists(resource *store.Resource, pod *corev1.Pod) bool {
	parent := metav1.GetControllerOfNoCopy(pod)
	return parent != nil && slices.ContainsFunc(r.Store.Children, func(source *store.Source) bool {
		controller := source.Get(types.NamespacedName{Namespace: pod.Namespace, Name: parent.Name})
		return controller != nil && controller.GetUID() == parent.UID && store.OwnedBy(controller, resource.UID)
	})
}

func (r *Reconciler) readLive(ctx context.Context, resource *store.Resource) (*store.Resource, error) {
	live := &unstructured.Unstructured{}
	live.SetGroupVersionKind(resource.GroupVersionKind())
	if err := r.Client.Get(ctx, resource.Key(), live); err != nil {
		return nil, err
	}
	return store.NewResource(live)
}
