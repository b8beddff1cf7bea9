package lifecycle

import (
	"context"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/children"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/queue"
	"github.com/berth-operator/berth/internal/store"
)

// errPodsRemain means that the API server knows of pods that the cache does not show yet.
var errPodsRemain = errors.New("pods remain, so the quota is kept")

// act takes the steps of a decision. Each group is tried whatever became of the
// others, and its failure is added to the decision's account.
func (p *pass) act(ctx context.Context, d *decision) error {
	// From here on the view shows what will be stored.
	p.view.State = d.state
	p.refusal = nil
	var errs []error
	if d.build {
		errs = append(errs, p.buildAndReassess(ctx, d))
	}
	errs = append(errs,
		d.noticeFailure(lifecycle.ReasonChildRefused, p.scale(ctx, d)),
		d.noticeFailure(lifecycle.ReasonCleanupFailed, p.removePods(ctx, d)),
		p.settleQuota(ctx, d),
	)
	// On deletion, garbage collection takes what this one try leaves.
	if err := p.sweep(ctx, d); !p.deleting() {
		errs = append(errs, d.noticeFailure(lifecycle.ReasonCleanupFailed, err))
	}
	return errors.Join(errs...)
}

func (p *pass) scale(ctx context.Context, d *decision) error {
	var errs []error
	for _, child := range p.view.Children {
		if size, sized := d.sizes[child.GetName()]; sized && engine.ReplicasOf(child) != nil && child.GetDeletionTimestamp() == nil {
			// Growing an outdated template would make pods of another size than was admitted.
			if d.build || size < children.Size(child) {
				errs = append(errs, p.syncer.Scale(ctx, child, size))
			}
		}
	}
	return errors.Join(errs...)
}

func (p *pass) removePods(ctx context.Context, d *decision) error {
	var errs []error
	for _, object := range d.remove {
		errs = append(errs, p.remove(ctx, object))
	}
	for _, pod := range d.force {
		errs = append(errs, p.writer.Delete(ctx, pod, client.GracePeriodSeconds(0)))
	}
	return errors.Join(errs...)
}

func (p *pass) sweep(ctx context.Context, d *decision) error {
	var errs []error
	for _, child := range d.sweep {
		errs = append(errs, p.remove(ctx, child))
	}
	return errors.Join(errs...)
}

func (p *pass) remove(ctx context.Context, object client.Object) error {
	if !p.deleting() || !store.OwnedBy(object, p.resource.UID) {
		return p.syncer.Remove(ctx, object)
	}
	// A child that has changed since it was cached may have been orphaned.
	err := p.syncer.Remove(ctx, object, client.Preconditions{UID: new(object.GetUID()), ResourceVersion: new(object.GetResourceVersion())})
	if err == nil {
		p.departed.Insert(object.GetUID())
	}
	return err
}

func (p *pass) settleQuota(ctx context.Context, d *decision) error {
	account := queue.Account{Standing: p.quota, Store: p.Store, Writer: p.writer, Owner: p.resource, Now: p.view.Now}
	err := p.stepQuota(ctx, d, account)
	for _, demand := range d.demands {
		err = errors.Join(err, account.Resize(ctx, demand))
	}
	if d.podsReady != nil {
		err = errors.Join(err, account.ReportPodsReady(ctx, *d.podsReady))
	}
	if _, invalid := errors.AsType[*field.Error](err); invalid || (apierrors.IsInvalid(err) && d.quotaStep == quotaRequest) {
		d.stalled = &engine.Wait{Reason: lifecycle.ReasonInvalidSpec, Message: err.Error()}
		return err
	}
	if errors.Is(err, errPodsRemain) {
		return err
	}
	return d.noticeFailure(lifecycle.ReasonKueueUnavailable, err)
}

func (p *pass) stepQuota(ctx context.Context, d *decision, account queue.Account) error {
	if stop := d.state.Stop; stop != nil && stop.Done && account.Reserved() && !p.orphaned {
		if err := p.confirmPods(ctx, stop, d.quotaStep != quotaKeep); err != nil {
			return err
		}
	}
	switch d.quotaStep {
	case quotaRequest:
		return account.Request(ctx, p.plan)
	case quotaRequeue:
		return account.Requeue(ctx)
	case quotaFinish:
		return account.Finish(ctx, d.state.Result)
	case quotaWithdraw:
		return account.Withdraw(ctx)
	}
	return nil
}

// confirmPods guards the release of quota against a lagging cache, which misses a
// pod that a controller made just before it went. It asks as soon as only pods are
// left, so as not to delay the release: what a pod spawns after that comes before
// its own end in the same watch.
func (p *pass) confirmPods(ctx context.Context, stop *lifecycle.Stop, releasing bool) error {
	onlyPods := !slices.ContainsFunc(p.view.Children, children.IsController)
	if p.podsKnownFor == stop.ID || (!releasing && !onlyPods) {
		return nil
	}
	var pods corev1.PodList
	if err := p.writer.List(ctx, &pods, client.InNamespace(p.resource.Namespace), client.MatchingLabels{lifecycle.OwnerLabel: string(p.resource.UID)}); err != nil {
		return err
	}
	if slices.ContainsFunc(pods.Items, func(pod corev1.Pod) bool {
		return p.pod(pod.UID) == nil && !engine.PodEnded(&pod) && owns(p.resource.UID, p.view.State, &pod)
	}) {
		return errPodsRemain
	}
	if onlyPods {
		p.podsKnownFor = stop.ID
	}
	return nil
}

// followUp takes the steps that must come after the status is stored.
func (p *pass) followUp(ctx context.Context, d *decision) error {
	p.calls.Keep(ctx, p.view.Requests.Calls)
	current := p.stored
	switch {
	case d.finalize:
		return p.dropFinalizers(ctx, current)
	case d.expire:
		// An edit since this pass began may have changed the time to live.
		return p.writer.Delete(ctx, current, client.Preconditions{UID: &current.UID, ResourceVersion: &current.ResourceVersion})
	}
	return p.dropAnnotations(ctx, current)
}

func (p *pass) dropAnnotations(ctx context.Context, current *metav1.PartialObjectMetadata) error {
	cleaned := current.DeepCopy()
	for _, key := range p.view.Requests.DropAnnotations {
		delete(cleaned.Annotations, key)
	}
	if len(cleaned.Annotations) == len(current.Annotations) {
		return nil
	}
	// An empty map would be sent as the removal of every annotation, those that the cache leaves out too.
	from := current.DeepCopy()
	from.Annotations[corev1.LastAppliedConfigAnnotation], cleaned.Annotations[corev1.LastAppliedConfigAnnotation] = "", ""
	return p.writer.Patch(ctx, from, cleaned)
}

// noticeFailure reports a failure in status, unless it is only a lost race.
func (d *decision) noticeFailure(reason string, err error) error {
	if err != nil && !lostRace(err) {
		d.notice(reason, "will be retried: %v", err)
	}
	return err
}

func lostRace(err error) bool { return apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) }
