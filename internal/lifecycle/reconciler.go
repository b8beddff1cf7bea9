// Package lifecycle is the one reconciler behind every kind. Each pass observes
// the caches and the engine's last answers, decides without I/O, acts, and
// reports. A decision that changes course is only stored; the pass that reads
// it back acts on it, so a crash at any write repeats nothing.
package lifecycle

import (
	"context"
	"errors"
	"sync"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/events"
	"k8s.io/utils/clock"
	"k8s.io/utils/lru"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"github.com/berth-operator/berth/internal/calls"
	"github.com/berth-operator/berth/internal/metrics"
	"github.com/berth-operator/berth/internal/queue"
	"github.com/berth-operator/berth/internal/store"
)

// Debug messages.
const (
	// PassDone ends each pass, with the version that it read.
	PassDone = "Pass done"
	// PassPutOff stands for a pass that must wait for a cache.
	PassPutOff = "Pass put off"
)

// cachePatience backs up the watch event that normally ends a wait for a cache.
const cachePatience = time.Second

// Environment is what the reconcilers of all kinds share.
type Environment struct {
	Store *store.Store
	// Client is not cached.
	Client  client.Client
	Dialer  *calls.Dialer
	Events  events.EventRecorder
	Metrics *metrics.Metrics
	Clock   clock.WithDelayedExecution
	Limits  Limits
}

// Reconciler runs the lifecycle of one kind.
type Reconciler struct {
	Environment
	served    Served
	resources *store.Source
	// wake queues a resource; it is set before the first pass.
	wake func(types.NamespacedName)

	// unrecorded holds, by the UID of a pod, since when its eviction could not be recorded.
	unrecorded *lru.Cache

	mutex    sync.Mutex
	memories map[types.NamespacedName]*memory
}

// pass is one run of the reconciler over one resource.
type pass struct {
	*Reconciler
	*memory
	*facts
	subject *subject
	// stored is the resource's metadata as of the last write.
	stored *metav1.PartialObjectMetadata
}

// Reconcile asks the work queue for nothing. Retries and deadlines share one alarm, which runs on the operator's clock.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	memory := r.recall(request.NamespacedName)
	// The caches are checked first: what is read afterwards is at least as new.
	if filled := r.Store.Settled() == nil; !filled || !memory.writer.CachesCaughtUp(ctx) {
		log.FromContext(ctx).V(1).Info(PassPutOff)
		memory.alarm.set(cachePatience)
		return reconcile.Result{}, nil
	}
	resource, _ := r.resources.Get(request.NamespacedName).(*store.Resource)
	var uid types.UID
	if resource != nil {
		uid = resource.UID
	}
	memory = r.rebind(ctx, request.NamespacedName, uid)
	err := queue.DiscardStrays(ctx, r.Store, memory.writer, r.served.Kind.Kind, request.NamespacedName, uid)
	if resource == nil || !r.holds(resource) {
		if memory.alarm.set(memory.pause(ctx, r.Clock.Now(), time.Time{}, err)); err == nil {
			r.forget(ctx, request.NamespacedName)
		}
		return reconcile.Result{}, nil
	}
	wakeAt, passErr := r.run(ctx, memory, resource)
	log.FromContext(ctx).V(1).Info(PassDone, "resourceVersion", resource.ResourceVersion)
	memory.alarm.set(memory.pause(ctx, r.Clock.Now(), wakeAt, errors.Join(err, passErr)))
	return reconcile.Result{}, nil
}

// run makes one pass, and returns when the next is due.
func (r *Reconciler) run(ctx context.Context, memory *memory, resource *store.Resource) (time.Time, error) {
	resource, err := r.withFinalizer(ctx, memory.writer, resource)
	if resource == nil {
		return time.Time{}, err
	}
	p := &pass{Reconciler: r, memory: memory, subject: r.served.open(resource, log.FromContext(ctx))}
	if p.subject.common.Lifecycle.Phase == "" {
		if legacy := p.subject.inherit(); legacy != nil {
			return time.Time{}, p.takeOver(ctx, resource, legacy)
		}
	}
	if err := p.observe(ctx, resource); err != nil {
		return time.Time{}, err
	}
	decision := decide(p.facts)
	if decision.beginsUpdate() && p.vetUpdate(ctx) {
		decision = decide(p.facts)
	}
	actErr := p.act(ctx, decision)
	if err := p.report(ctx, decision); err != nil {
		return time.Time{}, errors.Join(actErr, err)
	}
	return p.view.Requests.WakeAt, errors.Join(actErr, p.followUp(ctx, decision))
}

// pause returns how long after a pass the next is due, or 0 if none is.
func (m *memory) pause(ctx context.Context, now, wakeAt time.Time, err error) time.Duration {
	const firstRetry, slowestRetry = 100 * time.Millisecond, 15 * time.Second
	var after time.Duration
	if !wakeAt.IsZero() {
		after = max(wakeAt.Sub(now), time.Millisecond)
	}
	if err == nil {
		m.retryPause = 0
		return after
	}
	// A lost race is routine, and a lasting fault is logged once.
	if text := err.Error(); !apierrors.IsConflict(err) && ctx.Err() == nil && text != m.lastError {
		m.lastError = text
		log.FromContext(ctx).Error(err, "Pass failed, and will be retried")
	}
	m.retryPause = min(max(2*m.retryPause, firstRetry), slowestRetry)
	if after == 0 || m.retryPause < after {
		after = m.retryPause
	}
	return after
}
