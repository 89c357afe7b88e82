{{- define "muster.name" -}}
{{ .Release.Name | trunc 54 | trimSuffix "-" }}-operator
{{- end }}

{{- define "muster.selector" -}}
app.kubernetes.io/name: muster
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "muster.labels" -}}
{{ include "muster.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* An image's full name. Takes a list: the image's values, and the root context. */}}
{{- define "muster.image" -}}
{{- $image := first . }}
{{- $name := $image.repository }}
{{- with (last .).Values.registry }}
{{- $name = printf "%s/%s" (trimSuffix "/" .) (base $name) }}
{{- end }}
{{- $name = printf "%s:%v" $name ($image.tag | default (last .).Chart.AppVersion) }}
{{- list $name $image.digest | compact | join "@" | quote }}
{{- end }}

{{/* The part of a pod's spec that the operator and the test share. */}}
{{- define "muster.pod" -}}
enableServiceLinks: false
{{- range $field := list "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- with index $.Values $field }}
{{ $field }}: {{ toJson . }}
{{- end }}
{{- end }}
securityContext:
  runAsNonRoot: true
  seccompProfile:
    type: RuntimeDefault
volumes:
  - name: tmp
    emptyDir: {}
{{- end }}

{{/* The part of a container's spec that the operator and the test share. */}}
{{- define "muster.container" -}}
image: {{ include "muster.image" (list .Values.image .) }}
imagePullPolicy: {{ .Values.image.pullPolicy | quote }}
resources: {{- toYaml .Values.resources | nindent 2 }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop: [ALL]
terminationMessagePolicy: FallbackToLogsOnError
volumeMounts:
  - name: tmp
    mountPath: /tmp
{{- end }}

{{/* Has such a container run another main class of the operator's image. */}}
{{- define "muster.program" -}}
workingDir: /opt/muster/operator
command:
  - java
  - -XX:TieredStopAtLevel=1
  - --sun-misc-unsafe-memory-access=allow
  - -Djava.util.logging.manager=org.jboss.logmanager.LogManager
  - --class-path=app/*:lib/main/*:lib/boot/*
  - dev.muster.operator.{{ . }}
{{- end }}

{{/*
Grants the operator rules in the watched namespaces, or in the whole cluster.
Takes a list: the role's name, its rules as text, and the root context.
*/}}
{{- define "muster.grant" -}}
{{- $name := first . }}
{{- $rules := index . 1 }}
{{- $root := last . }}
{{- range $namespace := $root.Values.watchNamespaces | default (list "") }}
{{- $kind := empty $namespace | ternary "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- include "muster.grantMetadata" (list $name $namespace $root) }}
rules: {{- $rules | trim | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  {{- include "muster.grantMetadata" (list $name $namespace $root) }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name }}{{ if $namespace }}-jobs{{ end }}
subjects:
  - kind: ServiceAccount
    name: {{ include "muster.name" $root }}
    namespace: {{ $root.Release.Namespace | quote }}
{{- end }}
{{- end }}

{{/* The suffix keeps a Role apart from that of the Leases, in the release's own namespace. */}}
{{- define "muster.grantMetadata" }}
  {{- if index . 1 }}
  name: {{ first . }}-jobs
  namespace: {{ index . 1 | quote }}
  {{- else }}
  name: {{ first . }}
  {{- end }}
  labels: {{- include "muster.labels" (last .) | nindent 4 }}
{{- end }}

{{/* Not empty if the chart ships Kubeflow's CRD. Where Helm cannot look into the cluster, as under Argo CD, auto is true. */}}
{{- define "muster.shipsKubeflowCRD" -}}
{{- $wanted := (.Values.kubeflow).installCRD | toString }}
{{- if and (.Values.kubeflow).enabled (ne $wanted "false") }}
{{- if eq $wanted "true" }}true{{ else }}
{{- $found := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "mpijobs.kubeflow.org" }}
{{- $name := dig "metadata" "annotations" "meta.helm.sh/release-name" "" $found }}
{{- $namespace := dig "metadata" "annotations" "meta.helm.sh/release-namespace" "" $found }}
{{- if or (not $found) (and (eq $name .Release.Name) (eq $namespace .Release.Namespace)) }}true{{ end }}
{{- end }}
{{- end }}
{{- end }}
