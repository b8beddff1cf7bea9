package application

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	sparkv1 "github.com/berth-operator/berth/api/spark/v1"
	"github.com/berth-operator/berth/internal/engine"
	"github.com/berth-operator/berth/internal/engine/spark/submit"
)

// exitExceptionAnnotation is where a driver leaves the exception that ended it.
const exitExceptionAnnotation = "spark.exit-exception"

// driverOf returns the driver of the latest attempt, or nil.
func driverOf(app *sparkv1.SparkApplication, view *engine.View) *corev1.Pod {
	for _, controller := range view.State.Controllers {
		if controller.Role == submit.RoleDriver {
			pod, _ := view.ByUID(controller.UID).(*corev1.Pod)
			return pod
		}
	}
	name := submit.DriverName(app, attemptID(view.State.Attempt))
	for _, pod := range view.PodsOf(submit.RoleDriver) {
		if pod.Name == name {
			return pod
		}
	}
	return nil
}

// driver reads a driver pod.
type driver struct {
	*corev1.Pod
	// spark is the status of the container that runs Spark, which is empty until the kubelet reports it.
	spark corev1.ContainerStatus
	// main are the containers whose failure is the application's: Spark's if the user names it, else all.
	main []corev1.ContainerStatus
}

func readDriver(app *sparkv1.SparkApplication, pod *corev1.Pod) driver {
	d := driver{Pod: pod, main: pod.Status.ContainerStatuses}
	name, named := submit.DriverContainer(app)
	if i := slices.IndexFunc(d.main, func(c corev1.ContainerStatus) bool { return c.Name == name }); i >= 0 {
		d.spark = d.main[i]
		if named {
			d.main = d.main[i : i+1]
		}
	}
	return d
}

func (d driver) started() bool {
	return slices.ContainsFunc(d.main, func(c corev1.ContainerStatus) bool { return c.Ready })
}

// finished tells whether Spark has stopped in this pod for good. A sidecar may still run.
func (d driver) finished() bool {
	return engine.PodEnded(d.Pod) || d.spark.State.Terminated != nil
}

// ending is how an attempt ended, before the restart policy has had its say.
type ending struct {
	reason, message string
	// nodeInTrouble is set if the kubelet itself gave the driver up, which the driver may have caused.
	nodeInTrouble bool
}

func ends(state sparkv1.State, format string, args ...any) *ending {
	return &ending{reason: string(state), message: fmt.Sprintf(format, args...)}
}

func disrupted(driver string, disruption *corev1.PodCondition) *ending {
	return &ending{
		reason:        reasonDisrupted,
		message:       sentence("driver "+driver+" was disrupted", disruption.Reason, disruption.Message),
		nodeInTrouble: disruption.Reason == corev1.PodReasonTerminationByKubelet,
	}
}

// ending returns how the driver ended, or nil if it has not.
func (d driver) ending() *ending {
	disruption := d.disruption()
	switch {
	case d.succeededBefore(disruption):
		return ends(sparkv1.Succeeded, "driver %s has finished", d.Name)
	case disruption != nil:
		return disrupted(d.Name, disruption)
	case d.Status.Phase == corev1.PodFailed && d.Status.Reason == "Evicted":
		return ends(sparkv1.DriverEvicted, "%s", sentence("driver "+d.Name+" was evicted", d.Status.Message))
	case d.DeletionTimestamp != nil:
		return ends(sparkv1.Failed, "driver %s was deleted", d.Name)
	}
	if failure := d.containerFailure(); failure != "" {
		exception, _, _ := strings.Cut(d.Annotations[exitExceptionAnnotation], "\n")
		return ends(sparkv1.Failed, "%s", sentence("driver "+d.Name, failure, exception))
	}
	if d.Status.Phase == corev1.PodFailed {
		return ends(sparkv1.Failed, "%s", sentence("driver "+d.Name+" failed", d.Status.Reason, d.Status.Message))
	}
	return nil
}

// disruption returns the condition that says why Kubernetes is ending the pod. On a pod that lives on, it is
// left over from a disruption that was called off.
func (d driver) disruption() *corev1.PodCondition {
	i := slices.IndexFunc(d.Status.Conditions, func(c corev1.PodCondition) bool { return c.Type == corev1.DisruptionTarget })
	if !engine.PodDisrupted(d.Pod) || d.DeletionTimestamp == nil && !engine.PodEnded(d.Pod) {
		return nil
	}
	return &d.Status.Conditions[i]
}

// succeededBefore tells whether Spark exited with 0, and not merely because it was told to stop.
func (d driver) succeededBefore(disruption *corev1.PodCondition) bool {
	exit := d.spark.State.Terminated
	if exit == nil {
		return d.Status.Phase == corev1.PodSucceeded && disruption == nil
	}
	if disruption != nil {
		return exit.ExitCode == 0 && !exit.FinishedAt.After(disruption.LastTransitionTime.Time)
	}
	return exit.ExitCode == 0 && d.containerFailure() == ""
}

// containerFailure describes the first container whose failure ends the attempt, if there is one.
func (d driver) containerFailure() string {
	for _, container := range d.Status.InitContainerStatuses {
		if failure := exitFailure(container); failure != "" && !d.isSidecar(container.Name) {
			return "init " + failure
		}
	}
	if failure := exitFailure(d.spark); failure != "" {
		return failure
	}
	for _, container := range d.main {
		if failure := exitFailure(container); failure != "" && !d.outlivedSpark(container) {
			return failure
		}
		if container.RestartCount > 0 {
			return fmt.Sprintf("container %s was restarted", container.Name)
		}
	}
	return ""
}

// isSidecar tells whether an init container is of the kind that the kubelet restarts, and stops at the end.
func (d driver) isSidecar(name string) bool {
	return slices.ContainsFunc(d.Spec.InitContainers, func(c corev1.Container) bool {
		return c.Name == name && c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
	})
}

// outlivedSpark makes the outcome the same whether or not Berth was looking when Spark exited.
func (d driver) outlivedSpark(container corev1.ContainerStatus) bool {
	spark := d.spark.State.Terminated
	return spark != nil && !container.State.Terminated.FinishedAt.Before(&spark.FinishedAt)
}

func exitFailure(container corev1.ContainerStatus) string {
	exit := container.State.Terminated
	if exit == nil || exit.ExitCode == 0 {
		return ""
	}
	return sentence(fmt.Sprintf("container %s exited with code %d (%s)", container.Name, exit.ExitCode, cmp.Or(exit.Reason, "Error")),
		engine.Clip(strings.TrimSpace(exit.Message), maxMessageBytes/2))
}

// sentence joins the parts that are not empty, from the general to the particular.
func sentence(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": ")
}
