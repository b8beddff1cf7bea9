package lifecycle

import (
	"context"
	"errors"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/children"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/queue"
	"github.com/berth-operator/berth/internal/store"
)

// facts are all that a decision rests on.
type facts struct {
	resource *store.Resource
	kind     engine.Kind
	limits   Limits
	// timeout is the resource's hand-off time-out.
	timeout time.Duration
	view    *engine.View
	// orphaned is true for a deletion that is to leave the children.
	orphaned bool
	// stranded are the pods whose node is lost.
	stranded map[types.UID]bool

	quota queue.Standing
	// placementErr is why an admission cannot be applied to pods.
	placementErr error
	// budgets are those that can select its pods.
	budgets []*policyv1.PodDisruptionBudget

	// plan is nil if, and only if, planErr is not.
	plan     *engine.Plan
	planErr  error
	progress engine.Progress
	// handOffs are by the UID of the pod that leaves; the stop's is under "".
	handOffs map[types.UID]engine.HandOffProgress
	disposal engine.Disposal
}

func (f *facts) deleting() bool { return f.resource.DeletionTimestamp != nil }

func (f *facts) pod(uid types.UID) *corev1.Pod {
	pod, _ := f.view.ByUID(uid).(*corev1.Pod)
	return pod
}

func (p *pass) observe(ctx context.Context, resource *store.Resource) error {
	state := p.subject.common.Lifecycle.DeepCopy()
	p.facts = &facts{
		resource: resource, kind: p.served.Kind, limits: p.Limits,
		view: &engine.View{
			Now: p.Clock.Now(), UID: resource.UID, State: state, Answers: p.calls.Answers(),
			Queued: state.Queue != "",
		},
		orphaned: resource.DeletionTimestamp != nil && slices.Contains(resource.Finalizers, metav1.FinalizerOrphanDependents),
		stranded: map[types.UID]bool{},
		quota:    queue.Observe(p.Store, resource),
		budgets:  p.Store.BudgetsOver(resource),
	}
	if !state.Active() {
		p.view.Queued = resource.Labels[lifecycle.QueueLabel] != ""
	}
	if p.view.Queued {
		p.view.Placements, p.placementErr = p.quota.Placements(p.Store)
	}
	if err := p.findOffspring(ctx); err != nil {
		return err
	}
	for _, pod := range p.view.Pods {
		p.stranded[pod.UID] = p.Store.NodeLost(pod)
	}
	p.findDisruptions()
	if err := p.findObstacle(ctx); err != nil {
		return err
	}
	if state.Adopted {
		p.keepClaiming()
	}
	p.consultEngine()
	return nil
}

func (p *pass) findDisruptions() {
	p.view.Disruptions = map[string]*corev1.PodCondition{}
	for _, controller := range p.view.State.Controllers {
		if controller.Kind == "Pod" && p.view.ByUID(controller.UID) == nil {
			p.view.Disruptions[controller.Role] = p.Store.Disruption(controller.UID)
		}
	}
}

func (p *pass) consultEngine() {
	var timeoutErr error
	p.timeout, timeoutErr = p.limits.HandOffTimeout(p.kind, p.resource)
	p.plan, p.planErr = p.subject.render(p.view)
	if p.planErr = errors.Join(timeoutErr, p.planErr); p.planErr != nil {
		p.plan = nil
	}

	state := p.view.State
	p.handOffs = map[types.UID]engine.HandOffProgress{}
	if state.Active() && (state.Stop == nil || !state.Stop.Done) {
		p.progress = p.subject.assess(p.view)
	}
	if stop := state.Stop; stop != nil && !stop.Done {
		p.handOffs[""] = p.subject.handOff(p.view, engine.HandOffRequest{HandOff: stop.HandOff})
	}
	for _, departure := range state.Departures {
		if pod := p.pod(departure.UID); state.Stop == nil && pod != nil && departure.StartedAt != nil && !departure.Done {
			p.handOffs[pod.UID] = p.subject.handOff(p.view, engine.HandOffRequest{HandOff: departure.HandOff, Pod: pod})
		}
	}
	if state.Stop != nil || state.Result != nil {
		p.disposal = p.subject.dispose(p.view)
	}
}

// vetUpdate asks the API server about the new pods before the old ones are
// stopped for them, and reports whether it turned the plan down.
func (p *pass) vetUpdate(ctx context.Context) (refused bool) {
	for i := range p.plan.Roles {
		for _, planned := range p.plan.Roles[i].Controllers {
			// The next admission may bring another placement.
			unplaced := &engine.View{UID: p.view.UID}
			stamped, err := children.Controller(p.resource, unplaced, p.plan, &p.plan.Roles[i], planned)
			if err == nil {
				err = p.writer.Validate(ctx, stamped.Object)
			}
			if apierrors.IsInvalid(err) {
				p.plan, p.planErr = nil, err
				return true
			}
		}
	}
	return false
}
