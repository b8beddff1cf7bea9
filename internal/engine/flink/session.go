package flink

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/berth-operator/berth/api/flink/v1beta1"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/engine/flink/render"
	"github.com/berth-operator/berth/internal/engine/flink/rest"
)

const (
	// mostSessionSavepoints bounds the status, and so does sessionSavepointBytes where paths or failures are long.
	mostSessionSavepoints = 100
	sessionSavepointBytes = 40 << 10
	// glance is how long a session with nowhere to save is given to say what it loses.
	glance = 3 * time.Second

	noSessionDir = "no savepoint directory is set in spec.flinkProperties"
)

// activeJobs polls a session cluster, which only a hand-off does.
func (p *pass) activeJobs() ([]rest.Job, error) {
	jobs, err := p.listJobs(p.Follow)
	return slices.DeleteFunc(slices.Clone(jobs), func(job rest.Job) bool { return rest.Terminal(job.State) }), err
}

// stopSession saves each running job. Without HA the jobs are stopped with their savepoints. With it they
// are left running, as Flink then brings them back in the next attempt.
func (p *pass) stopSession(request engine.HandOffRequest) engine.HandOffProgress {
	if !p.managerUp() {
		return engine.HandOffProgress{Done: true, Message: "no JobManager was running"}
	}
	jobs, err := p.activeJobs()
	asked := !errors.Is(err, engine.ErrNoAnswer)
	w := wishOf(request.HandOff, !p.run.HighAvailability)
	switch {
	case p.run.SavepointsDir == "" && err != nil:
		return engine.HandOffProgress{Done: asked || p.view.Reached(request.StartedAt.Add(glance)), Loss: "no job was saved, as " + noSessionDir}
	case p.run.SavepointsDir == "" && len(jobs) > 0:
		return engine.HandOffProgress{Done: true, Loss: fmt.Sprintf("%s not saved, as %s", describeJobs(jobs), noSessionDir)}
	case err != nil && asked && !p.managerReady() && !p.hasSessionTries(w):
		return engine.HandOffProgress{Done: true, Loss: "no job was saved, as the JobManager is not ready: " + err.Error()}
	}
	progress := p.saveSessionJobs(w, jobs)
	if progress.Precious = true; err != nil {
		progress.Done, progress.Message, progress.Loss = false, silent(err).Message, "the JobManager did not answer; status.sessionSavepoints has what was saved"
	}
	return progress
}

// saveSessionJobs is done when each of the jobs is saved, and has ended if it is to stop.
func (p *pass) saveSessionJobs(w wish, jobs []rest.Job) engine.HandOffProgress {
	var unsaved []rest.Job
	var failure string
	for _, job := range jobs {
		if last := p.sessionSavepoint(job.ID); p.tryDue(w, last) && !p.recordSessionSavepoint(w, p.newTry(w, last, job.ID, job.Name)) {
			failure = fmt.Sprintf("Berth saves at most %d jobs of one cluster", mostSessionSavepoints)
		}
	}
	inFlight := false
	for i := range p.status.SessionSavepoints {
		if try := &p.status.SessionSavepoints[i]; w.owns(try) {
			_ = p.follow(try) // The poll of the jobs reports a silent JobManager.
			inFlight = inFlight || inProgress(try)
		}
	}
	p.trimSessionSavepoints(w)
	for _, job := range jobs {
		if try := p.sessionSavepoint(job.ID); !w.owns(try) || try.State != v1beta1.StateSucceeded {
			if unsaved = append(unsaved, job); w.owns(try) {
				failure = cmp.Or(failure, try.Message)
			}
		}
	}
	switch {
	case len(unsaved) == 0:
		return engine.HandOffProgress{Done: !inFlight && (!w.stop || len(jobs) == 0), Message: "status.sessionSavepoints lists the jobs that were saved"}
	case failure != "":
		return engine.HandOffProgress{Failed: !inFlight, Message: "a savepoint failed: " + failure, Loss: describeJobs(unsaved) + " not saved: " + failure}
	}
	return engine.HandOffProgress{Message: describeJobs(unsaved) + " being saved in " + p.run.SavepointsDir, Loss: describeJobs(unsaved) + " not saved"}
}

func (p *pass) sessionSavepoint(job string) *v1beta1.Savepoint {
	if i := slices.IndexFunc(p.status.SessionSavepoints, func(try v1beta1.Savepoint) bool { return try.JobID == job }); i >= 0 {
		return &p.status.SessionSavepoints[i]
	}
	return nil
}

func (p *pass) hasSessionTries(w wish) bool {
	return slices.ContainsFunc(p.status.SessionSavepoints, func(try v1beta1.Savepoint) bool { return w.owns(&try) })
}

// recordSessionSavepoint makes room, if need be, by dropping the oldest record of another hand-off.
func (p *pass) recordSessionSavepoint(w wish, try *v1beta1.Savepoint) bool {
	if last := p.sessionSavepoint(try.JobID); last != nil {
		try.Location = last.Location // The job's older savepoint stays on record until there is a newer.
		*last = *try
		return true
	}
	tries := p.status.SessionSavepoints
	if len(tries) >= mostSessionSavepoints {
		oldest := slices.IndexFunc(tries, func(other v1beta1.Savepoint) bool { return !w.owns(&other) })
		if oldest < 0 {
			return false
		}
		tries = slices.Delete(tries, oldest, oldest+1)
	}
	tries = append(tries, *try)
	p.status.SessionSavepoints = tries
	return true
}

// trimSessionSavepoints drops the oldest records of finished tries while all take too much room. Those of
// this hand-off stay, whatever their size.
func (p *pass) trimSessionSavepoints(w wish) {
	// Until the hand-off has claimed the records of the jobs that run, any record may be one of those.
	if !p.hasSessionTries(w) {
		return
	}
	size := func(value any) int {
		text, _ := json.Marshal(value)
		return len(text)
	}
	excess := size(p.status.SessionSavepoints) - sessionSavepointBytes
	p.status.SessionSavepoints = slices.DeleteFunc(p.status.SessionSavepoints, func(try v1beta1.Savepoint) bool {
		drop := excess > 0 && !w.owns(&try) && !inProgress(&try)
		if drop {
			excess -= size(try)
		}
		return drop
	})
}

// releaseSessionPod hands off one pod of a session cluster. It never stops the whole for a TaskManager,
// since nobody would submit the jobs again.
func (p *pass) releaseSessionPod(request engine.HandOffRequest) engine.HandOffProgress {
	if !p.managerUp() {
		return engine.HandOffProgress{Done: true}
	}
	endsJobs := engine.RoleOf(request.Pod) == render.JobManager && !p.managerIsReplaceable()
	jobs, err := p.activeJobs()
	switch {
	case err != nil:
		return silent(err)
	case endsJobs && len(jobs) > 0 && p.run.SavepointsDir != "":
		return wholeStop
	case endsJobs && len(jobs) > 0:
		return engine.HandOffProgress{Done: true, Loss: fmt.Sprintf("%s not saved, as %s", describeJobs(jobs), noSessionDir)}
	}
	all := engine.HandOffProgress{Done: true}
	join := func(one engine.HandOffProgress) {
		if !one.Done && all.Done {
			all.Done, all.Message = false, one.Message
		}
		all.Loss = cmp.Or(all.Loss, one.Loss)
	}
	var unprotected []rest.Job
	for _, job := range jobs {
		if progress, periodic := p.checkpoint(request, job); periodic {
			join(progress)
		} else if job.Working {
			unprotected = append(unprotected, job)
		}
	}
	switch {
	case len(unprotected) == 0:
	case p.run.SavepointsDir == "":
		join(engine.HandOffProgress{Done: true, Loss: fmt.Sprintf("%s not saved: checkpointing is off, and %s", describeJobs(unprotected), noSessionDir)})
	default:
		join(p.saveSessionJobs(wishOf(request.HandOff, false), unprotected))
	}
	return all
}

// describeJobs is the subject and verb of a sentence about some jobs.
func describeJobs(jobs []rest.Job) string {
	if len(jobs) == 1 {
		return fmt.Sprintf("job %s (%s) is", jobs[0].ID, jobs[0].Name)
	}
	return fmt.Sprintf("job %s (%s) and %d more are", jobs[0].ID, jobs[0].Name, len(jobs)-1)
}
