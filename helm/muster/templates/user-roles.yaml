{{- if (.Values.userRoles).enabled }}
{{- $groups := (.Values.kubeflow).only | default false | ternary (list) (list "muster.dev") }}
{{- if (.Values.kubeflow).enabled }}
{{- $groups = append $groups "kubeflow.org" }}
{{- end }}
{{- /* Kubernetes adds view to edit, and edit to admin. Only the operator may write a status. */}}
{{- $read := list "get" "list" "watch" }}
{{- $write := list "create" "update" "patch" "delete" "deletecollection" }}
{{- range $role, $verbs := dict "view" $read "edit" (concat $read $write) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $.Release.Name }}-mpijobs-{{ $role }}
  labels:
    {{- include "muster.labels" $ | nindent 4 }}
    rbac.authorization.k8s.io/aggregate-to-{{ $role }}: "true"
rules:
  - apiGroups: {{ toJson $groups }}
    resources: [mpijobs]
    verbs: {{ toJson $verbs }}
  {{- if has "muster.dev" $groups }}
  - apiGroups: [muster.dev]
    resources: [mpijobs/scale]
    verbs: {{ eq $role "edit" | ternary "[get, update, patch]" "[get]" }}
  {{- end }}
{{- end }}
{{- end }}
