package lifecycle

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/engine"
)

// Bounds on text, in bytes. They keep a status small whatever an engine says.
const (
	longestMessage = 2048
	longestNote    = 512
	longestEvent   = 1024
)

// progressPatience is how long the count of a start's ready pods may lag, so that pods which come up together cost one write.
const progressPatience = 3 * time.Second

var validReason = regexp.MustCompile(`^[A-Za-z]([A-Za-z0-9_]{0,126})$`)

// report derives the status, stores it if it has changed, and then sends the events.
func (p *pass) report(ctx context.Context, d *decision) error {
	p.stored = p.resource.Handle()
	if d.silent && d.state.Phase == "" {
		return nil // Nothing is known yet.
	}
	common := p.subject.common
	before := common.DeepCopy()
	common.Lifecycle = *d.state
	p.subject.project(p.view, &before.Lifecycle)
	if fault := p.subject.fault; fault != nil {
		d.stalled = &engine.Wait{Reason: lifecycle.ReasonInternalError, Message: fault.Error()}
	}
	if !d.silent {
		common.ObservedGeneration = p.resource.Generation
		d.setConditions(&common.Conditions)
	}

	status, err := json.Marshal(p.subject.status)
	if err != nil || bytes.Equal(status, p.subject.storedStatus) {
		p.progressSince = time.Time{}
		return err
	}
	announcements := d.announcements(before, common)
	if len(announcements) == 0 && p.isMereProgress(before, common) {
		if p.progressSince = cmp.Or(p.progressSince, p.view.Now); !p.view.Reached(p.progressSince.Add(progressPatience)) {
			return nil
		}
	}
	if err := p.writer.SetStatus(ctx, p.stored, "/status", json.RawMessage(status)); err != nil {
		return fmt.Errorf("writing the status: %w", err)
	}
	p.progressSince = time.Time{}
	p.Metrics.Observe(p.kind.Kind, &before.Lifecycle, d.state, p.view.Now)
	for _, event := range announcements {
		p.announce(ctx, event)
		if event.Reason == lifecycle.ReasonHandOffMissed {
			p.Metrics.Missed(p.kind.Kind, 1)
		}
	}
	return nil
}

// isMereProgress reports whether a start has only come a little further, with nothing that must be on record.
func (p *pass) isMereProgress(before, after *lifecycle.Status) bool {
	requests, counted := p.view.Requests, before.Lifecycle
	counted.Pods = after.Lifecycle.Pods
	return counted.Phase == lifecycle.PhaseStarting && len(counted.Controllers) > 0 && len(requests.Calls)+len(requests.DropAnnotations) == 0 &&
		before.ObservedGeneration == after.ObservedGeneration && reflect.DeepEqual(counted, after.Lifecycle) &&
		slices.EqualFunc(before.Conditions, after.Conditions, func(a, b metav1.Condition) bool {
			return a.Type == b.Type && a.Status == b.Status && a.Reason == b.Reason
		})
}

// setConditions is the one place that derives conditions. They follow kstatus.
func (d *decision) setConditions(conditions *[]metav1.Condition) {
	phase := d.state.Phase
	summary := d.summary()
	set := func(kind string, holds bool, why *engine.Wait) {
		condition := metav1.Condition{
			Type: kind, Status: metav1.ConditionFalse, ObservedGeneration: d.resource.Generation, LastTransitionTime: *stamp(d.view.Now),
			Reason: string(phase),
		}
		if holds {
			condition.Status = metav1.ConditionTrue
		}
		if why != nil {
			condition.Reason, condition.Message = reasonOf(why), engine.Clip(why.Message, longestMessage)
		}
		meta.SetStatusCondition(conditions, condition)
	}
	flag := func(kind string, why *engine.Wait) { set(kind, why != nil, why) }
	onlyIf := func(kind string, why *engine.Wait) {
		if why == nil {
			meta.RemoveStatusCondition(conditions, kind)
		} else {
			flag(kind, why)
		}
	}
	in := func(wanted lifecycle.Phase) *engine.Wait {
		if phase == wanted {
			return summary
		}
		return nil
	}

	stalled := cmp.Or(d.stalled, in(lifecycle.PhaseFailed))
	ready := stalled == nil && d.wait == nil
	reconciling := cmp.Or(d.wait, d.pending)
	if stalled != nil || phase == lifecycle.PhaseSuspended {
		reconciling = nil
	}
	set(lifecycle.ConditionReady, ready, summary)
	flag(lifecycle.ConditionReconciling, reconciling)
	flag(lifecycle.ConditionStalled, stalled)
	flag(lifecycle.ConditionSuspended, in(lifecycle.PhaseSuspended))
	onlyIf(lifecycle.ConditionComplete, in(lifecycle.PhaseSucceeded))
	onlyIf(lifecycle.ConditionFailed, in(lifecycle.PhaseFailed))
	onlyIf(lifecycle.ConditionDegraded, d.degradation())
	if admitted, why := d.admission(); why != nil {
		set(lifecycle.ConditionAdmitted, admitted, why)
	} else {
		meta.RemoveStatusCondition(conditions, lifecycle.ConditionAdmitted)
	}
}

// summary is the one thing that the user most needs to know.
func (d *decision) summary() *engine.Wait {
	if result := d.state.Result; d.state.Phase == lifecycle.PhaseSucceeded || d.state.Phase == lifecycle.PhaseFailed {
		return &engine.Wait{Reason: result.Reason, Message: result.Message}
	}
	return cmp.Or(d.stalled, d.wait, &engine.Wait{Reason: lifecycle.ReasonRunning, Message: fmt.Sprintf("attempt %d is running", d.state.Attempt)})
}

func (d *decision) degradation() *engine.Wait {
	if len(d.notices) == 0 {
		return nil
	}
	messages := make([]string, len(d.notices))
	for i, notice := range d.notices {
		messages[i] = notice.Message
	}
	return &engine.Wait{Reason: d.notices[0].Reason, Message: strings.Join(messages, "; ")}
}

// admission returns nil for a resource that is not queued.
func (d *decision) admission() (bool, *engine.Wait) {
	switch eviction := d.eviction(); {
	case eviction != nil && d.state.Stop != nil && d.state.Stop.Cause == lifecycle.CausePreemption:
		return false, &engine.Wait{Reason: lifecycle.ReasonEvicted, Message: eviction.Reason + ": " + eviction.Message}
	case d.state.Queue != "":
		return true, &engine.Wait{Reason: lifecycle.ReasonAdmitted, Message: "admitted through queue " + d.state.Queue}
	case d.state.Active() || d.resource.Labels[lifecycle.QueueLabel] == "":
		return false, nil
	case d.state.Phase == lifecycle.PhaseQueued:
		return false, d.wait
	}
	return false, &engine.Wait{Reason: string(d.state.Phase), Message: "not in the queue"}
}

// announcements are the events for a change of status.
func (d *decision) announcements(before, after *lifecycle.Status) []engine.Event {
	var events []engine.Event
	// A failure has its Warning already, and the Stalled condition's below. That a new resource starts is no news.
	phase, last := after.Lifecycle.Phase, cmp.Or(before.Lifecycle.Phase, lifecycle.PhaseStarting)
	if phase != last && phase != lifecycle.PhaseFailed && d.stalled == nil {
		events = append(events, engine.Event{Type: corev1.EventTypeNormal, Reason: string(phase), Message: d.summary().Message})
	}
	events = append(append(events, d.events...), d.view.Requests.Events...)
	if was := meta.FindStatusCondition(before.Conditions, lifecycle.ConditionStalled); d.stalled != nil && !says(was, *d.stalled) {
		events = append(events, engine.Event{Type: corev1.EventTypeWarning, Reason: reasonOf(d.stalled), Message: d.stalled.Message})
	}
	was := meta.FindStatusCondition(before.Conditions, lifecycle.ConditionDegraded)
	for _, notice := range d.notices {
		if !says(was, notice) {
			events = append(events, engine.Event{Type: corev1.EventTypeWarning, Reason: notice.Reason, Message: notice.Message})
		}
	}
	return events
}

func says(condition *metav1.Condition, what engine.Wait) bool {
	return condition != nil && condition.Status == metav1.ConditionTrue && strings.Contains(condition.Message, what.Message[:min(len(what.Message), longestNote)])
}

// announce also logs, since no event can be made in a namespace that is being deleted.
func (p *pass) announce(ctx context.Context, event engine.Event) {
	resource := p.resource
	regarding := &corev1.ObjectReference{
		APIVersion: resource.APIVersion, Kind: resource.Kind, Namespace: resource.Namespace, Name: resource.Name, UID: resource.UID,
		// The recorder merges events that differ only in their text, unless this differs.
		ResourceVersion: p.stored.ResourceVersion,
	}
	reason := reasonOf(&engine.Wait{Reason: event.Reason})
	p.Events.Eventf(regarding, nil, event.Type, reason, "Reconcile", "%s", engine.Clip(event.Message, longestEvent))
	log.FromContext(ctx).Info(engine.Clip(event.Message, longestMessage), "type", event.Type, "reason", reason)
}

// reasonOf guards the status against a reason from outside that the API server would refuse.
func reasonOf(wait *engine.Wait) string {
	if validReason.MatchString(wait.Reason) {
		return wait.Reason
	}
	return lifecycle.ReasonWaitingForPods
}
