package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/children"
	"github.com/berth-operator/berth/internal/disruption"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/store"
)

// buildAndReassess has the status say what the new pods wait for, which spares the next pass a write.
func (p *pass) buildAndReassess(ctx context.Context, d *decision) error {
	first := len(d.state.Controllers) == 0
	err := p.build(ctx, d)
	if err == nil && first && d.wait != nil && len(p.view.Requests.Calls) == 0 {
		if progress := p.subject.assess(p.view); progress.Wait != nil {
			p.progress = progress
			d.judgeReadiness(d.pools())
		}
	}
	return err
}

// build makes the children match the plan, and marks the unplanned for removal.
func (p *pass) build(ctx context.Context, d *decision) error {
	// Pods that cannot be edited must keep the supporting objects that they started with.
	frozen := p.kind.Edits == engine.EditsWait && len(d.state.Controllers) > 0
	if len(d.state.Controllers) == 0 {
		p.syncer.Recheck()
	}
	var planned []client.Object
	var needed, optional error
	for _, child := range p.plan.Support {
		child.Hold = child.Hold || frozen
		planned = append(planned, child.Object)
		err := p.ensure(ctx, children.Support(p.resource, child))
		if source := p.Store.SourceOf(child.Object); source != nil && source.Optional {
			optional = cmp.Or(optional, err)
		} else {
			needed = cmp.Or(needed, err)
		}
	}
	for i := range p.plan.Roles {
		role := &p.plan.Roles[i]
		planned = append(planned, role.Controllers...)
		if needed == nil && (!role.Once || !p.view.Created(role.Name)) {
			needed = p.buildRole(ctx, d, role)
		}
	}
	budgets, budgetsErr := p.buildBudgets(ctx, d)
	planned = append(planned, budgets...)

	for _, child := range p.view.Children {
		// Upstream's pods may still need what upstream made for them.
		if d.state.Adopted && children.IsInherited(child) {
			continue
		}
		if !slices.ContainsFunc(planned, func(other client.Object) bool { return children.Same(child, other) }) {
			d.sweep = append(d.sweep, child)
		}
	}
	if needed != nil {
		d.sizes = nil
	}
	p.explainRefusal(d, needed, optional)
	return errors.Join(needed, optional, budgetsErr)
}

func (p *pass) buildRole(ctx context.Context, d *decision, role *engine.Role) error {
	for _, controller := range role.Controllers {
		stamped, err := children.Controller(p.resource, p.view, p.plan, role, controller)
		if err != nil {
			return &unfitError{err}
		}
		if replicas := engine.ReplicasOf(stamped.Object); replicas != nil {
			*replicas = new(d.sizes[controller.GetName()])
		}
		if err := p.ensure(ctx, stamped); err != nil {
			return err
		}
	}
	return nil
}

func (p *pass) buildBudgets(ctx context.Context, d *decision) (planned []client.Object, err error) {
	budgets, notices := disruption.PlanBudgets(p.view, p.plan, p.budgets)
	d.notices = append(d.notices, notices...)
	for _, budget := range budgets {
		planned = append(planned, budget)
		err = cmp.Or(err, p.ensure(ctx, children.Support(p.resource, engine.Child{Object: budget})))
	}
	return planned, d.noticeFailure(lifecycle.ReasonBudgetUnavailable, err)
}

// ensure also puts the result into the view, for the steps and the report that follow.
func (p *pass) ensure(ctx context.Context, want children.Stamped) error {
	live, err := p.syncer.Ensure(ctx, want)
	if err != nil || p.Store.SourceOf(live) == nil {
		return err
	}
	if i := slices.IndexFunc(p.view.Children, func(child client.Object) bool { return child.GetUID() == live.GetUID() }); i >= 0 {
		p.view.Children[i] = live
	}
	p.include(live)
	return nil
}

// unfitError is a plan that cannot be turned into objects.
type unfitError struct{ error }

// explainRefusal reports a child that could not be made. Berth keeps trying, since
// quotas, policies and permissions change without a word to it.
func (p *pass) explainRefusal(d *decision, needed, optional error) {
	err := cmp.Or(needed, optional)
	if err == nil || lostRace(err) {
		return
	}
	refusal := &engine.Wait{Reason: lifecycle.ReasonChildRefused, Message: err.Error()}
	_, unfit := errors.AsType[*unfitError](err)
	switch {
	case errors.Is(err, children.ErrNameTaken):
		refusal.Reason = lifecycle.ReasonNameTaken
	case errors.Is(err, store.ErrNotServed):
		refusal.Reason, d.stalled = lifecycle.ReasonKindNotServed, refusal
	case unfit, apierrors.IsInvalid(err), apierrors.IsBadRequest(err):
		refusal.Reason, d.stalled = lifecycle.ReasonInvalidSpec, refusal
	case apierrors.IsForbidden(err):
		d.stalled = refusal
	}
	switch {
	case needed != nil && d.wait != nil:
		if p.refusal = refusal; p.view.Obstacle == nil || *p.view.Obstacle != *refusal {
			d.wait = refusal // From the next pass on, the decision says so itself, with the deadline.
		}
	case d.stalled != refusal:
		d.notices = append(d.notices, *refusal)
	}
}
