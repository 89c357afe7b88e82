# Runs an MPIJob each night. Put an image that has kubectl in place of example.com/kubectl:1, then:
#   kubectl apply -f cronjob.yaml
#   kubectl create job --from=cronjob/nightly now
apiVersion: v1
kind: ConfigMap
metadata:
  name: nightly
data:
  mpijob.yaml: |
    apiVersion: muster.dev/v1
    kind: MPIJob
    metadata:
      name: nightly
    spec:
      command: [java, -cp, $(MUSTER_HOME)/examples/pi.jar, Pi]
      workers: 2
      resources:
        requests: {cpu: 100m, memory: 256Mi}
      runPolicy:
        activeDeadlineSeconds: 79200 # 22 hours, so that it has ended before the next night.
---
apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly
spec:
  schedule: 0 2 * * *
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0 # A second try would replace the MPIJob while it runs.
      template:
        spec:
          serviceAccountName: nightly
          restartPolicy: Never
          securityContext:
            runAsNonRoot: true
            runAsUser: 65532
            seccompProfile: {type: RuntimeDefault}
          volumes:
            - name: job
              configMap: {name: nightly}
          initContainers:
            - &kubectl
              name: start
              image: example.com/kubectl:1
              command: [kubectl, replace, --force, --cascade=foreground, -f, /job/mpijob.yaml]
              volumeMounts: [{name: job, mountPath: /job}]
              securityContext:
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
            - <<: *kubectl
              name: wait
              command: [kubectl, wait, mj/nightly, "--for=jsonpath={.status.completionTime}", --timeout=23h]
            - <<: *kubectl
              name: output
              command: [kubectl, logs, -l, "muster.dev/job=nightly,muster.dev/role=launcher", --tail=-1]
          containers:
            - <<: *kubectl
              name: result
              command: [kubectl, wait, mj/nightly, --for=condition=Succeeded, --timeout=0]
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: nightly
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: nightly
rules:
  - {apiGroups: [muster.dev], resources: [mpijobs], verbs: [create]}
  - {apiGroups: [muster.dev], resources: [mpijobs], resourceNames: [nightly], verbs: [get, list, watch, delete]}
  - {apiGroups: [""], resources: [pods], verbs: [list]}
  - {apiGroups: [""], resources: [pods/log], resourceNames: [nightly-launcher], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: nightly
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: nightly}
subjects: [{kind: ServiceAccount, name: nightly}]
