package lifecycle

import (
	"context"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/store"
)

// holds is false for a deleted resource that only others' finalizers keep.
func (r *Reconciler) holds(resource *store.Resource) bool {
	return resource.DeletionTimestamp == nil || slices.ContainsFunc(resource.Finalizers, r.answersFor)
}

func (r *Reconciler) answersFor(finalizer string) bool {
	return finalizer == lifecycle.Finalizer || slices.Contains(r.served.Kind.UpstreamFinalizers, finalizer)
}

// withFinalizer returns the resource once it is held, or else nil. It patches under a
// version lock, so it can neither bring back a deleted resource nor overwrite another writer.
func (r *Reconciler) withFinalizer(ctx context.Context, writer *store.Writer, resource *store.Resource) (*store.Resource, error) {
	if resource.DeletionTimestamp != nil || slices.Contains(resource.Finalizers, lifecycle.Finalizer) {
		return resource, nil
	}
	patched := resource.Handle()
	patched.Finalizers = append(patched.Finalizers, lifecycle.Finalizer)
	err := writer.Patch(ctx, resource.Handle(), patched)
	// A webhook may have edited the spec on the way. The change then brings another pass.
	if err != nil || patched.Generation != resource.Generation {
		return nil, client.IgnoreNotFound(err)
	}
	held := *resource
	held.ResourceVersion, held.Finalizers, held.Labels = patched.ResourceVersion, patched.Finalizers, patched.Labels
	return &held, nil
}

func (p *pass) dropFinalizers(ctx context.Context, current *metav1.PartialObjectMetadata) error {
	released := current.DeepCopy()
	released.Finalizers = slices.DeleteFunc(released.Finalizers, p.answersFor)
	return client.IgnoreNotFound(p.writer.Patch(ctx, current, released))
}
