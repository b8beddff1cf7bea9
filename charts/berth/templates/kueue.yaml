{{- if and .Values.kueue.reader (not .Values.shard) -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "berth.metadata" (list . "berth-kueue-reader" "") }}
rules:
  {{- range (include "berth.kinds" . | fromYaml).kinds }}
  - {apiGroups: [{{ .group }}], resources: [{{ .plural }}], verbs: [get, list, watch]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
{{ include "berth.metadata" (list . "berth-kueue-reader" "") }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: berth-kueue-reader}
subjects:
  - {kind: ServiceAccount, name: {{ quote .Values.kueue.serviceAccount }}, namespace: {{ quote .Values.kueue.namespace }}}
{{- end }}
