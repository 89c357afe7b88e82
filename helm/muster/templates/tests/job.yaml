{{- /* "helm test": a job of two workers passes messages, and a pod waits for its result. */}}
{{- /* Every hook here has the pod's name, as --logs looks for a pod of every hook's name. */}}
{{- if not (.Values.kubeflow).only }}
{{- $name := printf "%s-test" (.Release.Name | trunc 46 | trimSuffix "-") }}
{{- $namespace := .Values.watchNamespaces | default (list .Release.Namespace) | first }}
{{- $hook := dict "helm.sh/hook" "test" "helm.sh/hook-delete-policy" "before-hook-creation,hook-succeeded" | toJson }}
apiVersion: muster.dev/v1
kind: MPIJob
metadata:
  name: {{ $name }}
  namespace: {{ $namespace | quote }}
  annotations: {{ $hook }}
spec:
  command: [java, dev.muster.programs.FabricProbe]
  workers: 2
  resources: {requests: {cpu: 100m}}
  runPolicy: {activeDeadlineSeconds: 240, backoffLimit: 0}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  annotations: {{ $hook }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: {{ $namespace | quote }}
  annotations: {{ $hook }}
rules:
  - apiGroups: [muster.dev]
    resources: [mpijobs]
    resourceNames: [{{ $name }}]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  namespace: {{ $namespace | quote }}
  annotations: {{ $hook }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: {{ $name }} }
subjects:
  - kind: ServiceAccount
    name: {{ $name }}
    namespace: {{ .Release.Namespace | quote }}
---
apiVersion: v1
kind: Pod
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    sidecar.istio.io/inject: "false"
  annotations:
    linkerd.io/inject: disabled
    helm.sh/hook: test
    helm.sh/hook-weight: "1"
    # It stays, for its log.
    helm.sh/hook-delete-policy: before-hook-creation
spec:
  serviceAccountName: {{ $name }}
  restartPolicy: Never
  {{- include "muster.pod" . | nindent 2 }}
  containers:
    - name: wait
      {{- include "muster.container" . | nindent 6 }}
      {{- include "muster.program" "AwaitJob" | nindent 6 }}
      args: [{{ $namespace | quote }}, {{ $name }}]
{{- end }}
