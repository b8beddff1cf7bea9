package lifecycle

import (
	"context"
	"time"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/berth-operator/berth/internal/calls"
	"github.com/berth-operator/berth/internal/children"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/store"
)

// memory is what Berth keeps of a resource between passes. All of it only saves
// work: losing it, as at a restart, changes no outcome.
type memory struct {
	uid    types.UID
	writer *store.Writer
	syncer *children.Syncer
	calls  *calls.Set
	alarm  alarm
	// warnings are those about the child that is slow to start, if one is.
	warnings *store.Warnings
	// strangers are pod controllers that turned out not to be ours, and departed those of ours that are known to be deleted.
	strangers, departed sets.Set[types.UID]
	// deletionTakesChildren is true once the API server has shown that the resource's deletion orphans nothing.
	deletionTakesChildren bool
	// podsKnownFor is the ID of the stop for which the cache has been found to miss no pod.
	podsKnownFor string
	// progressSince is when a start first had progress that is not stored yet.
	progressSince time.Time
	// refusal is why the last pass could not create a child.
	refusal    *engine.Wait
	retryPause time.Duration
	lastError  string
}

// recall returns the memory under a name. Only the pass for that name may use it.
func (r *Reconciler) recall(name types.NamespacedName) *memory {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.memories[name] == nil {
		writer, wake := r.Store.NewWriter(r.Client), func() { r.wake(name) }
		r.memories[name] = &memory{
			writer: writer, syncer: children.NewSyncer(r.Store, writer), strangers: sets.Set[types.UID]{}, departed: sets.Set[types.UID]{},
			calls: r.Dialer.NewSet(name.Namespace, wake), alarm: alarm{clock: r.Clock, ring: wake},
		}
	}
	return r.memories[name]
}

// rebind starts afresh if the name now belongs to another object.
func (r *Reconciler) rebind(ctx context.Context, name types.NamespacedName, uid types.UID) *memory {
	memory := r.recall(name)
	if memory.uid != uid && memory.uid != "" {
		r.forget(ctx, name)
		memory = r.recall(name)
	}
	memory.uid = uid
	return memory
}

func (r *Reconciler) forget(ctx context.Context, name types.NamespacedName) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if memory := r.memories[name]; memory != nil {
		memory.calls.Keep(ctx, nil)
		memory.alarm.set(0)
		memory.warnings.Close()
		delete(r.memories, name)
	}
}
