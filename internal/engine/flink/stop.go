package flink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/berth-operator/berth/api/flink/v1beta1"
	"github.com/berth-operator/berth/api/lifecycle"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/engine/flink/render"
	"github.com/berth-operator/berth/internal/engine/flink/rest"
)

const (
	// lastResort is the most that is taken off the end of a hand-off, to cancel the job and learn its last checkpoint.
	lastResort = 15 * time.Second
	// deployPatience is how long a savepoint waits for tasks that are still starting, as it would only fail.
	deployPatience = 30 * time.Second
	// endPatience is how long a job that is saved may take to end.
	endPatience = 5 * time.Minute
)

// stopJob hands off a whole job cluster.
func (p *pass) stopJob(request engine.HandOffRequest) engine.HandOffProgress {
	seen := p.sight()
	switch {
	case p.job.FinalSavepoint:
		// Until the job has ended it may still be committing output, and its graph is still in the HA data.
		ended := rest.Terminal(p.run.FlinkState) || seen.missing() || !p.managerUp()
		return engine.HandOffProgress{
			Done:    ended || p.view.Reached(parseTime(p.job.SavepointTime).Add(endPatience)),
			Message: "the job is saved in " + p.job.SavepointLocation, Precious: true,
		}
	case p.neverStarted(seen):
		return engine.HandOffProgress{Done: true, Message: "the job had not started"}
	case p.run.Cancelling:
		return p.cancelJob(seen)
	case !p.managerUp() && (!p.run.HighAvailability || p.resumesFromHAData()):
		return engine.HandOffProgress{Done: true, Loss: "no JobManager runs, so no savepoint was taken: " + p.fallback()}
	case p.run.SavepointsDir == "" && request.Cause != lifecycle.CauseCancel:
		return engine.HandOffProgress{Done: true, Loss: "no savepoint was taken, as spec.job.savepointsDir is not set: " + p.fallback()}
	}
	if seen.found() && !rest.Terminal(seen.State) {
		switch cancel, decided := p.prefersCancel(request, seen); {
		case cancel:
			p.run.Cancelling = true
			return p.cancelJob(seen)
		case !decided:
			return engine.HandOffProgress{Precious: true, Loss: "the job was not saved: " + p.fallback()}
		}
	}
	return p.saveJob(request, seen)
}

// neverStarted reports whether the job is known to have done nothing in this attempt.
func (p *pass) neverStarted(seen sighting) bool {
	switch {
	case p.run.Worked || rest.Terminal(p.run.FlinkState):
		return false
	case seen.found():
		checkpoints, err := p.checkpoints(seen.ID)
		return err == nil && checkpoints.Checkpoint.ID == 0
	case p.jobSeen():
		return false
	case seen.missing() || p.manager == nil:
		return true
	case errors.Is(seen.err, engine.ErrNoAnswer):
		return false // The pods may be further on than the cache shows.
	}
	return !p.managerReady() || (p.run.Mode != v1beta1.ModeApplication && !p.submitterRan())
}

func (p *pass) submitterRan() bool {
	return p.submitterEnd().ended || slices.ContainsFunc(p.view.PodsOf(render.Submitter), func(pod *corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodPending
	})
}

func (p *pass) saveJob(request engine.HandOffRequest, seen sighting) engine.HandOffProgress {
	w := wishOf(request.HandOff, true)
	if seen.found() && !rest.Terminal(seen.State) && p.run.SavepointsDir != "" && p.tryDue(w, p.status.Savepoint) && !p.stillDeploying(request, seen) {
		p.startJobSavepoint(w)
	}
	progress := engine.HandOffProgress{Precious: true, Loss: "the job was not saved: " + p.fallback()}
	switch try := p.status.Savepoint; {
	case p.run.Silence != "":
		progress.Message = "waiting for the JobManager: " + p.run.Silence
		// With no try in flight, a stop that is no longer wanted may be dropped.
		progress.Failed = p.view.State.Stop.Blocked && (!w.owns(try) || failed(try))
	case w.owns(try) && failed(try):
		progress.Message, progress.Failed = "the savepoint failed: "+try.Message, !rest.Terminal(p.run.FlinkState)
		// A user who names another savepoint does not need this one.
		progress.Done = progress.Failed && request.Cause == lifecycle.CauseUpdate && p.freshFromSavepoint()
	case w.owns(try) && try.Message != "":
		progress.Message = "the savepoint failed: " + try.Message
	case w.owns(try):
		progress.Message = fmt.Sprintf("stopping job %s with a savepoint in %s", p.job.ID, p.run.SavepointsDir)
	case seen.found():
		progress.Message = fmt.Sprintf("waiting for the tasks of job %s, which is %s", seen.ID, seen.State)
	}
	return progress
}

func (p *pass) stillDeploying(request engine.HandOffRequest, seen sighting) bool {
	patience := min(deployPatience, request.Deadline.Sub(request.StartedAt.Time)/3)
	return !seen.Deployed && !p.view.Reached(request.StartedAt.Add(patience))
}

// prefersCancel reports whether to do without the savepoint. A cancelled job keeps its last checkpoint, whereas
// one that runs until its pods go may replace any that Berth has noted.
func (p *pass) prefersCancel(request engine.HandOffRequest, seen sighting) (cancel, decided bool) {
	if request.Cause == lifecycle.CauseCancel && (p.run.SavepointsDir == "" || p.outOfTime(request)) {
		return true, true
	}
	try := p.status.Savepoint
	tried := wishOf(request.HandOff, true).owns(try)
	var (
		optedOut = request.Cause == lifecycle.CauseUpdate && !ptr.Deref(p.spec.Job.TakeSavepointOnUpdate, true) && (!tried || failed(try))
		// A job that is between restarts has no state but its last checkpoint.
		idle   = !seen.Working && (!p.run.Worked || (tried && try.Message != ""))
		forced = !mayWait(request.Cause) && !p.resumesFromHAData() && p.outOfTime(request)
	)
	if !optedOut && !idle && !forced {
		return false, true
	}
	checkpoints, err := p.checkpoints(seen.ID)
	if err != nil {
		return false, !errors.Is(err, engine.ErrNoAnswer)
	}
	retained := checkpoints.KeptOnCancel && checkpoints.Checkpoint.Path != ""
	// A job that is recovering from HA data shows no checkpoint yet, and cancelling it would delete that data.
	dispensable := !p.run.HighAvailability && ((idle && checkpoints.Checkpoint.ID == 0) || (optedOut && p.restorePointIsFresh()))
	return retained || dispensable, true
}

func (p *pass) outOfTime(request engine.HandOffRequest) bool {
	return p.view.Reached(request.Deadline.Add(-min(lastResort, request.Deadline.Sub(request.StartedAt.Time)/2)))
}

// mayWait is true of the stops that the core holds back rather than lose state.
func mayWait(cause lifecycle.Cause) bool {
	return cause == lifecycle.CauseUpdate || cause == lifecycle.CauseSuspend
}

// cancelJob cancels the job, and waits for Assess to record what it leaves.
func (p *pass) cancelJob(seen sighting) engine.HandOffProgress {
	id := p.job.ID
	_, err := ask(p, "cancel "+id, 0, func(ctx context.Context, flink rest.Client) (bool, error) { return true, flink.Cancel(ctx, id) })
	progress := engine.HandOffProgress{
		Precious: true,
		Done:     p.run.Concluded || seen.missing() || !p.managerUp(),
		Message:  cmp.Or(explain(err), "cancelling job "+id+" without a savepoint"),
		Loss:     "the job was cancelled without a savepoint: " + p.fallback(),
	}
	switch {
	case p.triedToStop():
		progress.Loss = "no savepoint succeeded ahead of the deadline, so " + progress.Loss
	case p.run.Concluded:
		progress.Message, progress.Loss = progress.Loss, "" // The user asked for no savepoint, or none could have held more.
	}
	return progress
}
