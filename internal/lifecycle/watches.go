package lifecycle

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"
	kueue "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/queue"
	"github.com/berth-operator/berth/internal/store"
)

const (
	// stopPriority puts resources that give room back ahead of those that ask for it.
	stopPriority = 10
	// preludePatience is how long a change may wait for a later one, to share its pass.
	preludePatience = 5 * time.Second
)

// Register adds the reconciler of one kind to a manager.
func Register(mgr manager.Manager, env Environment, served Served, workers int) (*Reconciler, error) {
	resources, err := env.Store.Serve(store.Kind{GroupVersionKind: served.Kind.GroupVersionKind, Plural: served.Kind.Plural})
	if err != nil {
		return nil, err
	}
	env.Metrics.Count(resources)
	r := &Reconciler{Environment: env, served: served, resources: resources, memories: map[types.NamespacedName]*memory{}, unrecorded: lru.New(mostUnrecorded)}
	loop, err := controller.New(strings.ToLower(served.Kind.Kind), mgr, controller.Options{
		Reconciler: r, MaxConcurrentReconciles: workers, UsePriorityQueue: new(true), SkipNameValidation: new(true),
	})
	if err != nil {
		return nil, err
	}
	return r, loop.Watch(source.Func(func(_ context.Context, requests workqueue.TypedRateLimitingInterface[reconcile.Request]) error {
		(&router{r, requests.(priorityqueue.PriorityQueue[reconcile.Request])}).watch()
		return nil
	}))
}

// Kind describes the kind that the reconciler serves.
func (r *Reconciler) Kind() engine.Kind { return r.served.Kind }

// router turns changes in the caches into passes.
type router struct {
	*Reconciler
	requests priorityqueue.PriorityQueue[reconcile.Request]
}

func (r *router) watch() {
	r.wake = func(name types.NamespacedName) { r.enqueue(name, false) }
	r.Store.OnAvailabilityChange(func() { r.wakeAll(r.resources.All(), "") })
	r.resources.Notify(func(was, is client.Object) { r.wake(client.ObjectKeyFromObject(cmp.Or(is, was))) })
	r.Store.Pods.Notify(r.childChanged)
	for _, kind := range r.Store.Children {
		kind.Notify(r.childChanged)
	}
	r.Store.Workloads.Notify(eachVersion(r.workloadChanged))
	r.Store.Budgets.Notify(r.budgetChanged)
	for _, settings := range []*store.Source{r.Store.Flavors, r.Store.WorkloadPriorities, r.Store.PodPriorities} {
		settings.Notify(func(_, _ client.Object) { r.wakeAll(r.resources.All(), lifecycle.QueueLabel) })
	}
}

// eachVersion passes on the old version too, since that may have had another owner.
func eachVersion(handle func(client.Object)) store.Handler {
	return func(was, is client.Object) {
		for _, version := range []client.Object{was, is} {
			if version != nil {
				handle(version)
			}
		}
	}
}

func (r *router) childChanged(was, is client.Object) {
	var owners []types.UID
	eachVersion(func(child client.Object) { owners = append(owners, store.Claims(child)...) })(was, is)
	for _, uid := range slices.Compact(owners) {
		switch owner := r.resources.ResourceWithUID(cmp.Or(is, was).GetNamespace(), uid); {
		case owner == nil:
		case owner.Starting && isPrelude(was, is):
			r.requests.AddWithOpts(priorityqueue.AddOpts{After: preludePatience}, reconcile.Request{NamespacedName: owner.Key()})
		default:
			r.wake(owner.Key())
		}
	}
}

// isPrelude reports whether a change is only a step toward pods that run, on which a start has nothing to do.
func isPrelude(was, is client.Object) bool {
	if is == nil || is.GetDeletionTimestamp() != nil || (was != nil && was.GetUID() != is.GetUID()) {
		return false
	}
	onItsWay := func(pod *corev1.Pod) bool {
		return pod.Status.Phase == corev1.PodPending && engine.PodObstacle(pod) == nil && len(pod.Status.InitContainerStatuses) == 0
	}
	switch is := is.(type) {
	case *corev1.Pod:
		return onItsWay(is) && (was == nil || onItsWay(was.(*corev1.Pod)))
	case *appsv1.StatefulSet:
		was, _ := was.(*appsv1.StatefulSet)
		return was != nil && was.Generation == is.Generation &&
			(was.Status.Replicas < is.Status.Replicas || was.Status.ObservedGeneration < is.Status.ObservedGeneration)
	}
	return false
}

// workloadChanged goes by name, so that a Workload is freed even if its owner has vanished.
func (r *router) workloadChanged(workload client.Object) {
	if name, ours := strings.CutPrefix(workload.GetAnnotations()[store.OwnerAnnotation], r.served.Kind.Kind+"/"); ours {
		standing := queue.Standing{Base: workload.(*kueue.Workload)}
		r.enqueue(types.NamespacedName{Namespace: workload.GetNamespace(), Name: name}, standing.Reserved() && standing.Evicted())
	}
}

// budgetChanged wakes a whole namespace for a user's budget, which may select any pod in it.
func (r *router) budgetChanged(was, is client.Object) {
	users := func(budget client.Object) bool {
		return budget != nil && budget.GetLabels()[lifecycle.OwnerLabel] == ""
	}
	if users(was) || users(is) {
		r.wakeAll(r.resources.InNamespace(cmp.Or(is, was).GetNamespace()), "")
	}
}

// wakeAll wakes the resources that have a label, or all of them if it is empty.
func (r *router) wakeAll(resources []client.Object, label string) {
	for _, resource := range resources {
		if label == "" || resource.GetLabels()[label] != "" {
			r.wake(client.ObjectKeyFromObject(resource))
		}
	}
}

func (r *router) enqueue(name types.NamespacedName, urgent bool) {
	priority := 0
	if resource, found := r.resources.Get(name).(*store.Resource); urgent || (found && resource.Stopping) {
		priority = stopPriority
	}
	r.requests.AddWithOpts(priorityqueue.AddOpts{Priority: &priority}, reconcile.Request{NamespacedName: name})
}
