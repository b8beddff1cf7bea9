package application

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	sparkv1 "github.com/berth-operator/berth/api/spark/v1"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/engine/spark/submit"
)

const defaultTimeout = 5 * time.Minute

// Assess implements engine.Engine. It records the states on the way up. The outcome is recorded by Project,
// once the lifecycle has accepted it.
func (Engine) Assess(app *sparkv1.SparkApplication, view *engine.View) engine.Progress {
	a := attempt{app: app, view: view, history: history{&app.Status, view.Now}}
	a.recordStart()
	if a.history.stage() >= over {
		return engine.Progress{}
	}
	end := a.advance()
	if end == nil {
		var progress engine.Progress
		if progress, end = a.wait(); end == nil {
			return progress
		}
	}
	return engine.Progress{Outcome: a.outcome(end)}
}

// attempt is one pass over the latest attempt.
type attempt struct {
	app     *sparkv1.SparkApplication
	view    *engine.View
	history history
}

// advance records each state that the pods have reached, also those that passed unseen.
// It returns how the attempt ended, if it has.
func (a attempt) advance() *ending {
	pod := driverOf(a.app, a.view)
	if pod == nil {
		if !a.view.Lost(submit.RoleDriver) {
			return nil
		}
		name := submit.DriverName(a.app, a.history.attempt().ID)
		if disruption := a.view.Disruptions[submit.RoleDriver]; disruption != nil {
			return disrupted(name, disruption)
		}
		return ends(sparkv1.Failed, "driver %s was deleted", name)
	}
	d := readDriver(a.app, pod)
	end := d.ending()
	succeeded := end != nil && end.reason == string(sparkv1.Succeeded)
	if end != nil && !succeeded {
		return end
	}
	if a.history.state() == sparkv1.DriverRequested && (succeeded || d.started() || engine.PodReady(pod)) {
		a.history.enter(sparkv1.DriverStarted, "the driver has started")
	}
	if a.history.state() == sparkv1.DriverStarted && (succeeded || ready(d)) {
		a.history.enter(sparkv1.DriverReady, "the driver is ready")
	}
	switch state := a.history.state(); {
	case state == sparkv1.DriverRequested || state == sparkv1.DriverStarted:
	case a.thresholds().InitExecutors == 0:
		a.history.enter(sparkv1.RunningHealthy, "the application is running")
	case !succeeded:
		a.countExecutors()
	}
	return end
}

// ready is true for a ready pod, and for one that never will be only because a sidecar has done its job and exited.
func ready(d driver) bool {
	if engine.PodReady(d.Pod) {
		return true
	}
	exited := false
	for _, container := range d.Status.ContainerStatuses {
		done := container.State.Terminated != nil
		if !done && !container.Ready {
			return false
		}
		exited = exited || done
	}
	return exited && d.Status.Phase == corev1.PodRunning
}

func (a attempt) thresholds() sparkv1.ExecutorInstanceConfig {
	return a.app.Spec.ApplicationTolerations.InstanceConfig
}

// countExecutors moves between the states that depend on how many executors are ready.
func (a attempt) countExecutors() {
	want, ready := a.thresholds(), int64(a.view.ReadyPods(submit.RoleExecutor))
	enter := func(state sparkv1.State, threshold string, n int64) {
		a.history.enter(state, fmt.Sprintf("%d executors are ready, and %s is %d", ready, threshold, n))
	}
	switch {
	case a.history.stage() == starting && ready == 0:
	case a.history.stage() == starting && ready < want.InitExecutors:
		enter(sparkv1.InitializedBelowThresholdExecutors, "initExecutors", want.InitExecutors)
	case ready < want.MinExecutors:
		enter(sparkv1.RunningWithBelowThresholdExecutors, "minExecutors", want.MinExecutors)
	case want.MinExecutors > 0 && ready < want.MaxExecutors && !submit.DynamicAllocation(a.app):
		enter(sparkv1.RunningWithPartialCapacity, "maxExecutors", want.MaxExecutors)
	default:
		a.history.enter(sparkv1.RunningHealthy, "the application is running")
	}
}

// startWait is one of the waits on the way to running.
type startWait struct {
	what      string
	since     time.Time
	setting   string
	millis    *int64
	onTimeout sparkv1.State
}

// wait says what the attempt waits for and until when, or ends it if that time has come.
func (a attempt) wait() (engine.Progress, *ending) {
	if a.history.stage() == running {
		if a.history.state() != sparkv1.RunningWithBelowThresholdExecutors {
			return engine.Progress{}, nil
		}
		return engine.Progress{Pending: a.waitingFor(a.executorsReady(a.thresholds().MinExecutors))}, nil
	}
	w := a.startWait()
	progress := engine.Progress{Wait: a.waitingFor(w.what)}
	timeout := duration(w.millis, defaultTimeout)
	if timeout <= 0 {
		return progress, nil
	}
	if progress.Deadline = w.since.Add(timeout); !a.view.Reached(progress.Deadline) {
		return progress, nil
	}
	message := fmt.Sprintf("waited %s (%s) for %s", timeout, w.setting, w.what)
	if obstacle := a.obstacle(); obstacle != nil {
		message = sentence(message, obstacle.Message)
	}
	return engine.Progress{}, ends(w.onTimeout, "%s", message)
}

func (a attempt) startWait() startWait {
	timeouts, since := a.app.Spec.ApplicationTolerations.ApplicationTimeoutConfig, a.history.entered()
	switch a.history.state() {
	case sparkv1.DriverRequested:
		return startWait{"the driver to start", since, "driverStartTimeoutMillis", timeouts.DriverStartTimeoutMillis, sparkv1.DriverStartTimedOut}
	case sparkv1.DriverStarted:
		return startWait{"the driver to be ready", since, "driverReadyTimeoutMillis", timeouts.DriverReadyTimeoutMillis, sparkv1.DriverReadyTimedOut}
	case sparkv1.DriverReady, sparkv1.InitializedBelowThresholdExecutors:
		return startWait{a.executorsReady(a.thresholds().InitExecutors), since, "executorStartTimeoutMillis", timeouts.ExecutorStartTimeoutMillis, sparkv1.ExecutorsStartTimedOut}
	default:
		// The lifecycle keeps whole seconds. One more ensures that the creation is tried, however short the time-out.
		since = a.view.State.StartedAt.Add(time.Second)
		return startWait{"the driver to be created", since, "driverStartTimeoutMillis", timeouts.DriverStartTimeoutMillis, sparkv1.SchedulingFailure}
	}
}

func (a attempt) executorsReady(want int64) string {
	return fmt.Sprintf("executors (%d of %d are ready)", a.view.ReadyPods(submit.RoleExecutor), want)
}

// waitingFor words a wait, in the words of its cause if that is known.
func (a attempt) waitingFor(what string) *engine.Wait {
	if obstacle := a.obstacle(); obstacle != nil {
		return obstacle
	}
	return &engine.Wait{Reason: string(a.history.state()), Message: "waiting for " + what}
}

func (a attempt) obstacle() *engine.Wait {
	if a.view.Obstacle != nil {
		return a.view.Obstacle
	}
	for _, pod := range a.view.Pods {
		if obstacle := engine.PodObstacle(pod); obstacle != nil {
			return obstacle
		}
	}
	return nil
}
