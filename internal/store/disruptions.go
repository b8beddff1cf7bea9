package store

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// rememberedDisruptions bounds the record. Each is needed only until its owner's next pass.
const rememberedDisruptions = 4096

// noteDisruption is told of a pod's mark before its removal is read, so no pass finds the pod gone and no note.
func (s *Store) noteDisruption(_, is client.Object) {
	pod, exists := is.(*corev1.Pod)
	if !exists {
		return
	}
	for _, condition := range pod.Status.Conditions {
		switch {
		case condition.Type != corev1.DisruptionTarget:
		case condition.Status == corev1.ConditionTrue:
			s.disruptions.Add(pod.UID, condition)
		default:
			s.disruptions.Remove(pod.UID)
		}
	}
}

// Disruption returns why Kubernetes took a pod away, even if it has gone since, or nil if this process saw no reason.
func (s *Store) Disruption(pod types.UID) *corev1.PodCondition {
	if condition, found := s.disruptions.Get(pod); found {
		return new(condition.(corev1.PodCondition))
	}
	return nil
}
