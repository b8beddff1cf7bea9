package hugegraph

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	hugegraphv1 "github.com/berth-operator/berth/api/hugegraph/v1"
	"github.com/berth-operator/berth/internal/engine"
)

// component is the master or the workers of the active attempt.
type component struct {
	role string
	// job is nil until the Job is made, and once it is deleted.
	job *batchv1.Job
	// pods are those of that very Job.
	pods []*corev1.Pod
	// recorded is the state in the resource's status.
	recorded hugegraphv1.State
}

func (a attempt) component(role string) component {
	c := component{role: role, job: batchJobOf(a.view, role), recorded: a.recorded(role).State}
	if c.job != nil {
		c.pods = slices.DeleteFunc(a.view.PodsOf(role), func(pod *corev1.Pod) bool { return !metav1.IsControlledBy(pod, c.job) })
	}
	return c
}

func batchJobOf(view *engine.View, role string) *batchv1.Job {
	for _, child := range view.Children {
		if job, ok := child.(*batchv1.Job); ok && engine.RoleOf(job) == role && job.DeletionTimestamp == nil {
			return job
		}
	}
	return nil
}

// size comes from the Job, since the spec may have been edited.
func (c component) size() int32 { return ptr.Deref(c.job.Spec.Completions, 1) }

// succeeded does not wait for the Job to count its pods, and still holds when either has been cleaned up.
func (c component) succeeded() bool {
	return c.recorded == hugegraphv1.StateSucceeded || (c.job != nil && max(c.job.Status.Succeeded, c.count(finished)) >= c.size())
}

func (c component) running() bool {
	return c.succeeded() || (c.job != nil && c.started() >= c.size())
}

func (c component) started() int32 {
	return c.count(func(pod *corev1.Pod) bool { return pod.Status.Phase == corev1.PodRunning || finished(pod) })
}

func (c component) count(matches func(*corev1.Pod) bool) (count int32) {
	for _, pod := range c.pods {
		if matches(pod) {
			count++
		}
	}
	return count
}

// short reports whether a pod is going, or has gone, before its work is done.
func (c component) short() bool {
	if c.job == nil || c.succeeded() {
		return false
	}
	gaveUp := slices.ContainsFunc(c.job.Status.Conditions, func(condition batchv1.JobCondition) bool {
		return condition.Type == batchv1.JobFailed && condition.Status == corev1.ConditionTrue
	})
	return gaveUp || c.job.Status.Failed > 0 || slices.ContainsFunc(c.pods, leaving)
}

// finished leaves out a pod that may have exited with 0 only because it was told to stop.
func finished(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodSucceeded && pod.DeletionTimestamp == nil
}

func leaving(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp != nil && pod.Status.Phase != corev1.PodSucceeded
}

// displaced reports whether Kubernetes has taken a pod's place away, or its node has turned it down.
func displaced(pod *corev1.Pod) bool {
	rejected := pod.Status.Phase == corev1.PodFailed && slices.Contains(
		[]string{"OutOfcpu", "OutOfmemory", "OutOfpods", "OutOfephemeral-storage", "NodeAffinity", "NodeShutdown"}, pod.Status.Reason)
	return rejected || (engine.PodDisrupted(pod) && pod.Status.Phase != corev1.PodSucceeded)
}

// crashed reports whether a pod has failed through its own work.
func crashed(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed && pod.DeletionTimestamp == nil && !displaced(pod)
}
