# Generated from the chart by: deploy/kustomize/render >deploy/kustomize/operator.yaml
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: muster-operator
  namespace: "muster-system"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: muster-operator
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
rules:
  # delete: runPolicy.ttlSecondsAfterFinished.
  - apiGroups: [muster.dev]
    resources: [mpijobs]
    verbs: [get, list, watch, delete]
  # finalizers: to own pods in a way that a foreground deletion waits for.
  - apiGroups: [muster.dev]
    resources: [mpijobs/status, mpijobs/finalizers]
    verbs: [update]
  # patch: to hand the launcher its hostfile, to stop a pod whose log is kept, and for its finalizer.
  - apiGroups: [""]
    resources: [pods]
    verbs: [get, list, watch, create, patch, delete]
  # To read what a running job's launcher reports: fabrics, warnings and stalls.
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  # To see that an attachment exists, and which device it takes.
  - apiGroups: [k8s.cni.cncf.io]
    resources: [network-attachment-definitions]
    verbs: [get]
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
  # list: to say why a pod's volumes or network cannot be set up.
  - apiGroups: [""]
    resources: [events]
    verbs: [create, list]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: muster-mpijobs-edit
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
rules:
  - apiGroups: ["muster.dev"]
    resources: [mpijobs]
    verbs: ["get","list","watch","create","update","patch","delete","deletecollection"]
  - apiGroups: [muster.dev]
    resources: [mpijobs/scale]
    verbs: [get, update, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: muster-mpijobs-view
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: ["muster.dev"]
    resources: [mpijobs]
    verbs: ["get","list","watch"]
  - apiGroups: [muster.dev]
    resources: [mpijobs/scale]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: muster-operator
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: muster-operator
subjects:
  - kind: ServiceAccount
    name: muster-operator
    namespace: "muster-system"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: muster-operator
  namespace: "muster-system"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [muster-operator]
    verbs: [get, patch, update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: muster-operator
  namespace: "kube-node-lease"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: muster-operator
  namespace: "muster-system"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: muster-operator
subjects:
  - kind: ServiceAccount
    name: muster-operator
    namespace: "muster-system"
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: muster-operator
  namespace: "kube-node-lease"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: muster-operator
subjects:
  - kind: ServiceAccount
    name: muster-operator
    namespace: "muster-system"
---
apiVersion: v1
kind: Service
metadata:
  name: muster-operator
  namespace: "muster-system"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
spec:
  selector:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
  ports:
    - name: http
      port: 8080
      targetPort: http
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: muster-operator
  namespace: "muster-system"
  labels:
    app.kubernetes.io/name: muster
    app.kubernetes.io/instance: "muster"
    app.kubernetes.io/version: "0.2.0"
spec:
  replicas: 1
  # Running jobs do not need the operator, and wait for nothing while it restarts.
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: muster
      app.kubernetes.io/instance: "muster"
  template:
    metadata:
      labels:
        app.kubernetes.io/name: muster
        app.kubernetes.io/instance: "muster"
        app.kubernetes.io/version: "0.2.0"
    spec:
      serviceAccountName: muster-operator
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      volumes:
        - name: tmp
          emptyDir: {}
      containers:
        - name: operator
          image: "localhost/muster-operator:0.2.0"
          imagePullPolicy: "IfNotPresent"
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 100m
              memory: 256Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          terminationMessagePolicy: FallbackToLogsOnError
          volumeMounts:
            - name: tmp
              mountPath: /tmp
          env:
            - name: MUSTER_OPERATOR_LEASE
              value: muster-operator
            - name: MUSTER_OPERATOR_POD
              valueFrom:
                fieldRef: {apiVersion: v1, fieldPath: metadata.name}
            - name: MUSTER_OPERATOR_RUNTIME_IMAGE
              value: "localhost/muster-runtime:0.2.0"
            - name: MUSTER_OPERATOR_RUNTIME_IMAGE_PULL_POLICY
              value: "IfNotPresent"
            - name: MUSTER_OPERATOR_NETWORK_POLICY
              value: "false"
            - name: MUSTER_OPERATOR_HOST_NETWORK_FIRST_PORT
              value: "20000"
            - name: MUSTER_OPERATOR_HOST_NETWORK_LAST_PORT
              value: "29999"
          ports:
            - name: http
              containerPort: 8080
          startupProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 1
            timeoutSeconds: 5
            failureThreshold: 180
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            timeoutSeconds: 5
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            timeoutSeconds: 5
            failureThreshold: 12
