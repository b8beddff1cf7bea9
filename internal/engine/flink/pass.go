package flink

import (
	"context"
	"errors"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/berth-operator/berth/api/flink/v1beta1"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/engine/flink/conf"
	"github.com/berth-operator/berth/internal/engine/flink/render"
	"github.com/berth-operator/berth/internal/engine/flink/rest"
)

var errNoManager = errors.New("no JobManager pod is running")

// pass is one call of the engine. What runs is described by run, never by the spec, which may have been
// edited since, or be invalid.
type pass struct {
	Timing
	cluster *v1beta1.FlinkCluster
	view    *engine.View
	names   render.Names
	// spec has its defaults. Its Job is nil if, and only if, job is.
	spec   *v1beta1.ClusterSpec
	status *v1beta1.ClusterStatus
	run    *v1beta1.Run
	job    *v1beta1.JobStatus
	// manager is the JobManager's pod, if one runs.
	manager *corev1.Pod
}

func (e Engine) open(cluster *v1beta1.FlinkCluster, view *engine.View) *pass {
	p := &pass{
		Timing: e.Timing, cluster: cluster, view: view, names: render.Names(cluster.Name),
		spec: render.Defaulted(&cluster.Spec), status: &cluster.Status, run: &cluster.Status.Run,
	}
	if p.spec.Job == nil && p.run.Mode != "" {
		// A spec that could not be decoded may lack its job, which must still be saved.
		p.spec.Job = &v1beta1.JobSpec{}
	}
	if p.spec.Job != nil {
		if p.status.Components.Job == nil {
			p.status.Components.Job = &v1beta1.JobStatus{State: v1beta1.JobPending}
		}
		p.job = p.status.Components.Job
	}
	if view.State.Adopted && p.run.FlinkVersion == "" {
		p.adopt()
	}
	for _, pod := range view.PodsOf(render.JobManager) {
		if pod.Status.Phase == corev1.PodRunning && pod.Status.PodIP != "" && (p.manager == nil || pod.DeletionTimestamp == nil) {
			p.manager = pod
		}
	}
	return p
}

func (p *pass) version() conf.Version {
	version, _ := conf.ParseVersion(p.run.FlinkVersion)
	return version
}

// managerOutlastsJob is false of an Application's JobManager that exits when its job ends.
func (p *pass) managerOutlastsJob() bool {
	return p.run.Mode != v1beta1.ModeApplication || (p.version().Has(conf.LastingApplication) && !p.view.State.Adopted)
}

func (p *pass) managerReady() bool { return p.manager != nil && engine.PodReady(p.manager) }

// managerUp is true of a JobManager that may hold state, even one that has been told to stop.
func (p *pass) managerUp() bool {
	return p.manager != nil && (p.manager.DeletionTimestamp != nil || engine.PodAtWork(p.manager, p.view.Now))
}

// ask is engine.Ask for a call to the JobManager. A restarted JobManager is asked anew.
func ask[A any](p *pass, topic string, every time.Duration, do func(context.Context, rest.Client) (A, error)) (A, error) {
	if p.manager == nil {
		var none A
		return none, errNoManager
	}
	client := rest.Client{Pod: p.manager, Port: uiPort(p.manager), Version: p.version()}
	key := fmt.Sprintf("%s every %s of %s %d", topic, every, p.manager.UID, containerOf(p.manager, render.JobManager).RestartCount)
	return engine.Ask(p.view, key, every, func(ctx context.Context, conn engine.Conn) (A, error) {
		connected := client
		connected.Conn = conn
		return do(ctx, connected)
	})
}

// listJobs asks anew for each stop, which must not go by a list from before a job arrived.
func (p *pass) listJobs(every time.Duration) ([]rest.Job, error) {
	topic := "jobs"
	if stop := p.view.State.Stop; stop != nil {
		topic += " at " + stop.ID
	}
	return ask(p, topic, every, func(ctx context.Context, flink rest.Client) ([]rest.Job, error) { return flink.Jobs(ctx) })
}

func (p *pass) checkpoints(job string) (rest.Checkpoints, error) {
	return ask(p, "checkpoints "+job, p.Follow, func(ctx context.Context, flink rest.Client) (rest.Checkpoints, error) {
		return flink.Checkpoints(ctx, job)
	})
}

func uiPort(pod *corev1.Pod) int32 {
	for _, container := range pod.Spec.Containers {
		for _, port := range container.Ports {
			if container.Name == render.JobManager && port.Name == render.UIPort {
				return port.ContainerPort
			}
		}
	}
	return 0
}

func containerOf(pod *corev1.Pod, name string) corev1.ContainerStatus {
	for _, container := range pod.Status.ContainerStatuses {
		if container.Name == name {
			return container
		}
	}
	return corev1.ContainerStatus{}
}

// explain returns the text of an error, or "" for an answer that is only outstanding, which must change no message.
func explain(err error) string {
	if err == nil || errors.Is(err, engine.ErrNoAnswer) {
		return ""
	}
	return err.Error()
}

// doubled returns a pause that has doubled so many times, up to a limit.
func doubled(first time.Duration, times, most int32) time.Duration {
	return first << min(max(times, 0), most)
}

func (p *pass) now() metav1.Time { return metav1.NewTime(p.view.Now.UTC().Truncate(time.Second)) }

func (p *pass) nowText() string { return timeText(p.view.Now) }

func timeText(at time.Time) string { return at.UTC().Format(time.RFC3339) }

// parseTime returns the zero time for a field that is not set.
func parseTime(text string) time.Time {
	at, _ := time.Parse(time.RFC3339, text)
	return at
}
