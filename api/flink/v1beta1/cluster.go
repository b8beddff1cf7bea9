package v1beta1

import (
	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// FlinkCluster runs a JobManager and its TaskManagers, and optionally one job.
//
// +kubebuilder:object:root=true
// +kubebuilder:metadata:annotations="api-approved.kubernetes.io=unapproved, serves the API of spotify/flink-on-k8s-operator"
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.taskManager.replicas,statuspath=.status.components.taskManager.replicas,selectorpath=.status.components.taskManager.selector
// +kubebuilder:resource:shortName=fc;fcs,categories=berth
// +kubebuilder:printcolumn:name="Version",type=string,JSONPath=`.spec.flinkVersion`
// +kubebuilder:printcolumn:name="Status",type=string,JSONPath=`.status.state`
// +kubebuilder:printcolumn:name="Phase",type=string,JSONPath=`.status.lifecycle.phase`
// +kubebuilder:printcolumn:name="Pods",type=string,JSONPath=`.status.lifecycle.pods`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="JM Replicas",type=string,priority=1,JSONPath=`.status.components.jobManager.ready`
// +kubebuilder:printcolumn:name="JM Zone",type=string,priority=1,JSONPath=`.spec.jobManager.nodeSelector.topology\.kubernetes\.io\/zone`
// +kubebuilder:printcolumn:name="TM Replicas",type=string,priority=1,JSONPath=`.status.components.taskManager.ready`
// +kubebuilder:printcolumn:name="TM Zone",type=string,priority=1,JSONPath=`.spec.taskManager.nodeSelector.topology\.kubernetes\.io\/zone`
// +kubebuilder:printcolumn:name="Image",type=string,priority=1,JSONPath=`.spec.image.name`
// +kubebuilder:printcolumn:name="Job",type=string,priority=1,JSONPath=`.status.components.job.state`
// +kubebuilder:validation:XValidation:rule="oldSelf.hasValue() || self.metadata.name.matches('^[a-z]([-a-z0-9]{0,46}[a-z0-9])?$')",optionalOldSelf=true,message="metadata.name must be a DNS label of at most 48 characters that starts with a letter, as it becomes part of Service names"
// +kubebuilder:validation:XValidation:rule="oldSelf.hasValue() || size(self.metadata.name) <= 40 || (self.spec.taskManager.deploymentType == 'Deployment' && (size(self.metadata.name) <= 41 || (has(self.spec.job) && self.spec.job.mode == 'Application')))",optionalOldSelf=true,message="metadata.name must have at most 40 characters, as a StatefulSet's pods carry it in a label; with TaskManagers in a Deployment it may have 41, or 48 in Application mode"
type FlinkCluster struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// Spec says what to run.
	Spec ClusterSpec `json:"spec"`

	// Status says how it is going.
	// +kubebuilder:default={"observedGeneration":-1}
	// +optional
	Status ClusterStatus `json:"status,omitzero"`
}

// FlinkClusterList is a list of FlinkClusters.
//
// +kubebuilder:object:root=true
type FlinkClusterList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []FlinkCluster `json:"items"`
}

// ClusterSpec says what to run. An edit that reaches the pods stops the job with a savepoint, and restores it in new pods.
//
// +kubebuilder:validation:XValidation:rule="has(self.job) == has(oldSelf.job)",fieldPath=".job",message="a session cluster cannot become a job cluster, nor the reverse"
type ClusterSpec struct {
	// Suspend takes a savepoint, removes the pods and frees their quota. Setting it back to false
	// restores the job from that savepoint. Default: false.
	// +optional
	Suspend bool `json:"suspend,omitempty"`

	// FlinkVersion is the version in the image, such as "1.20". It picks the memory model, the
	// configuration file and the REST calls. Default: the version that starts the image's tag.
	// +optional
	FlinkVersion string `json:"flinkVersion,omitempty"`

	// Image is the Flink image of every pod.
	Image Image `json:"image"`

	// ServiceAccountName is the service account of every pod.
	// +optional
	ServiceAccountName string `json:"serviceAccountName,omitempty"`

	// BatchSchedulerName is a deprecated short form of batchScheduler.name, which it overrides.
	// +optional
	BatchSchedulerName string `json:"batchSchedulerName,omitempty"`

	// BatchScheduler starts the pods as a gang.
	// +optional
	BatchScheduler *BatchScheduler `json:"batchScheduler,omitempty"`

	// PodDisruptionBudget is a budget over all pods. Berth turns it into a number of TaskManagers
	// that may be unavailable. Prefer taskManager.podDisruptionBudget, which overrides it.
	// +optional
	PodDisruptionBudget *ClusterBudget `json:"podDisruptionBudget,omitempty"`

	// JobManager describes the JobManager.
	// +kubebuilder:default={"replicas":1}
	// +optional
	JobManager JobManagerSpec `json:"jobManager,omitzero"`

	// TaskManager describes the TaskManagers.
	// +kubebuilder:default={"replicas":3}
	// +optional
	TaskManager TaskManagerSpec `json:"taskManager,omitzero"`

	// Job is the one job of the cluster. Without it, this is a session cluster.
	// +optional
	Job *JobSpec `json:"job,omitempty"`

	// EnvVars are set in the Flink containers and the init containers.
	// +optional
	EnvVars []corev1.EnvVar `json:"envVars,omitempty"`

	// EnvFrom is set in the Flink containers.
	// +optional
	EnvFrom []corev1.EnvFromSource `json:"envFrom,omitempty"`

	// FlinkProperties go into Flink's configuration file.
	// +optional
	FlinkProperties map[string]string `json:"flinkProperties,omitempty"`

	// LogConfig adds files to Flink's configuration directory, or replaces the logging ones, by name.
	// +optional
	LogConfig map[string]string `json:"logConfig,omitempty"`

	// HadoopConfig mounts a Hadoop configuration.
	// +optional
	HadoopConfig *HadoopConfig `json:"hadoopConfig,omitempty"`

	// GCPConfig mounts Google Cloud credentials.
	// +optional
	GCPConfig *GCPConfig `json:"gcpConfig,omitempty"`

	// RecreateOnUpdate may have either value: an update always replaces the pods, and always keeps
	// the Services and volume claims.
	// +kubebuilder:default=true
	// +optional
	RecreateOnUpdate *bool `json:"recreateOnUpdate,omitempty"`

	// RevisionHistoryLimit is the most ControllerRevisions to keep. Berth makes none.
	// +optional
	RevisionHistoryLimit *int32 `json:"revisionHistoryLimit,omitempty"`
}

// Image names a container image.
type Image struct {
	// Name is the image's reference.
	// +kubebuilder:validation:MinLength=1
	Name string `json:"name"`

	// PullPolicy is Always, Never or IfNotPresent.
	// +kubebuilder:validation:Enum=Always;Never;IfNotPresent
	// +kubebuilder:default=Always
	// +optional
	PullPolicy corev1.PullPolicy `json:"pullPolicy,omitempty"`

	// PullSecrets hold the registry's credentials.
	// +optional
	PullSecrets []corev1.LocalObjectReference `json:"pullSecrets,omitempty"`
}

// BatchScheduler is a gang scheduler.
type BatchScheduler struct {
	// Name must be volcano.
	Name string `json:"name"`

	// Queue is the scheduler's own queue.
	// +optional
	Queue string `json:"queue,omitempty"`

	// PriorityClassName is given to the gang and its pods.
	// +optional
	PriorityClassName string `json:"priorityClassName,omitempty"`
}

// Budget limits how many pods of a role a drain may take at once.
//
// +kubebuilder:validation:XValidation:rule="!(has(self.minAvailable) && has(self.maxUnavailable))",message="minAvailable and maxUnavailable exclude each other"
type Budget struct {
	// MinAvailable is a number or a percentage of pods that must stay.
	// +optional
	MinAvailable *intstr.IntOrString `json:"minAvailable,omitempty"`

	// MaxUnavailable is a number or a percentage of pods that may be missing.
	// +optional
	MaxUnavailable *intstr.IntOrString `json:"maxUnavailable,omitempty"`
}

// ClusterBudget is a budget over the pods of several roles.
type ClusterBudget struct {
	Budget `json:",inline"`

	// Selector narrows the pods that are counted.
	// +optional
	Selector *metav1.LabelSelector `json:"selector,omitempty"`

	// UnhealthyPodEvictionPolicy can only be AlwaysAllow, which is the default.
	// +optional
	UnhealthyPodEvictionPolicy *policyv1.UnhealthyPodEvictionPolicyType `json:"unhealthyPodEvictionPolicy,omitempty"`
}

// HadoopConfig is a ConfigMap of Hadoop's files.
type HadoopConfig struct {
	// ConfigMapName names it.
	// +kubebuilder:validation:MinLength=1
	// +optional
	ConfigMapName string `json:"configMapName,omitempty"`

	// MountPath is where it is mounted, and becomes HADOOP_CONF_DIR.
	// +kubebuilder:default="/etc/hadoop/conf"
	// +optional
	MountPath string `json:"mountPath,omitempty"`
}

// GCPConfig holds the settings for Google Cloud.
type GCPConfig struct {
	// ServiceAccount becomes GOOGLE_APPLICATION_CREDENTIALS.
	// +optional
	ServiceAccount *GCPServiceAccount `json:"serviceAccount,omitempty"`
}

// GCPServiceAccount is a key in a Secret. It needs all three fields.
type GCPServiceAccount struct {
	// SecretName names the Secret.
	// +optional
	SecretName string `json:"secretName,omitempty"`

	// KeyFile is the key's name in the Secret.
	// +optional
	KeyFile string `json:"keyFile,omitempty"`

	// MountPath is the directory that the Secret is mounted at.
	// +optional
	MountPath string `json:"mountPath,omitempty"`
}
