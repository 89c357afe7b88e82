# Generated from the Java types by: mvn test -pl crds -Dtest=CrdTest -Dcrd.update
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: mpijobs.muster.dev
  annotations:
    helm.sh/resource-policy: keep
    argocd.argoproj.io/sync-options: "Prune=false,Delete=false"
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: muster.dev
  names:
    kind: MPIJob
    plural: mpijobs
    shortNames:
    - mj
    singular: mpijob
  scope: Namespaced
  versions:
  - name: v1
    schema:
      openAPIV3Schema:
        properties:
          spec:
            description: "What to run, and on how many workers. After creation, runPolicy may change, and workers if there is minWorkers. Images, resources, placement and templates may change until the job starts, and while it is suspended."
            properties:
              args:
                description: "More arguments, which follow those of the command."
                items:
                  type: string
                type: array
              command:
                description: "The program that each rank runs, and its arguments. No shell reads it. $(MUSTER_HOME) stands for the directory of Muster's distribution, and all other text reaches the rank unchanged. A bare \"java\" is Muster's JVM, with mpi.jar added to the class path. mpirun or mpiexec runs once, in the launcher. Not needed if the launcher, or every group, has a command."
                items:
                  type: string
                minItems: 1
                type: array
              env:
                description: "Environment variables for the ranks, as in a container. Those named MUSTER_* are Muster's settings, and also reach mpiexec."
                items:
                  properties:
                    name:
                      type: string
                      minLength: 1
                    value:
                      type: string
                    valueFrom:
                      properties:
                        configMapKeyRef:
                          properties:
                            key:
                              type: string
                            name:
                              type: string
                            optional:
                              type: boolean
                          type: object
                        fieldRef:
                          properties:
                            apiVersion:
                              type: string
                            fieldPath:
                              type: string
                          type: object
                        fileKeyRef:
                          properties:
                            key:
                              type: string
                            optional:
                              type: boolean
                            path:
                              type: string
                            volumeName:
                              type: string
                          type: object
                        resourceFieldRef:
                          properties:
                            containerName:
                              type: string
                            divisor:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                            resource:
                              type: string
                          type: object
                        secretKeyRef:
                          properties:
                            key:
                              type: string
                            name:
                              type: string
                            optional:
                              type: boolean
                          type: object
                      type: object
                  type: object
                  required:
                  - name
                maxItems: 1000
                type: array
              envFrom:
                description: "ConfigMaps and Secrets whose keys become variables of the ranks, and of a launcher's own command."
                items:
                  properties:
                    configMapRef:
                      properties:
                        name:
                          type: string
                        optional:
                          type: boolean
                      type: object
                    prefix:
                      type: string
                    secretRef:
                      properties:
                        name:
                          type: string
                        optional:
                          type: boolean
                      type: object
                  type: object
                type: array
              image:
                description: "The image that ranks run in. It needs glibc, but no shell, MPI or Java: Muster's runtime is mounted at /opt/muster. Default: the image of the worker template's container \"worker\", or else Muster's runtime image."
                pattern: "^[!-~]+$"
                type: string
              imagePullPolicy:
                description: "When the image is pulled: Always, IfNotPresent or Never."
                pattern: ^(Always|IfNotPresent|Never)$
                type: string
              imagePullSecrets:
                description: Secrets that pull the images of the workers and the launcher.
                items:
                  properties:
                    name:
                      type: string
                  type: object
                type: array
              launcherTemplate:
                description: "A pod template that the launcher starts from. A command on its container \"launcher\" replaces the default call of mpiexec, and runs in the job's image unless the container names another."
                properties:
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                    type: object
                  spec:
                    properties:
                      activeDeadlineSeconds:
                        type: integer
                      affinity:
                        properties:
                          nodeAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    preference:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                      type: object
                                    weight:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                properties:
                                  nodeSelectorTerms:
                                    items:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                      type: object
                                    type: array
                                type: object
                            type: object
                          podAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                        topologyKey:
                                          type: string
                                      type: object
                                    weight:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  type: object
                                type: array
                            type: object
                          podAntiAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                        topologyKey:
                                          type: string
                                      type: object
                                    weight:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  type: object
                                type: array
                            type: object
                        type: object
                      automountServiceAccountToken:
                        type: boolean
                      containers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              type: array
                            command:
                              items:
                                type: string
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                    minLength: 1
                                  value:
                                    type: string
                                  valueFrom:
                                    properties:
                                      configMapKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        type: object
                                      fileKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        type: object
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                          resource:
                                            type: string
                                        type: object
                                      secretKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                    type: object
                                type: object
                                required:
                                - name
                              type: array
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                  prefix:
                                    type: string
                                  secretRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                type: object
                              type: array
                            image:
                              type: string
                            imagePullPolicy:
                              type: string
                            lifecycle:
                              properties:
                                postStart:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                preStop:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                stopSignal:
                                  type: string
                              type: object
                            livenessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            name:
                              type: string
                              minLength: 1
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  hostIP:
                                    type: string
                                  hostPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  name:
                                    type: string
                                  protocol:
                                    type: string
                                type: object
                              type: array
                            readinessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                                requests:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        type: array
                                    type: object
                                type: object
                              type: array
                            securityContext:
                              properties:
                                allowPrivilegeEscalation:
                                  type: boolean
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                capabilities:
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                privileged:
                                  type: boolean
                                procMount:
                                  type: string
                                readOnlyRootFilesystem:
                                  type: boolean
                                runAsGroup:
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  type: integer
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            stdin:
                              type: boolean
                            stdinOnce:
                              type: boolean
                            terminationMessagePath:
                              type: string
                            terminationMessagePolicy:
                              type: string
                            tty:
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                type: object
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  recursiveReadOnly:
                                    type: string
                                  subPath:
                                    type: string
                                  subPathExpr:
                                    type: string
                                type: object
                              type: array
                            workingDir:
                              type: string
                          type: object
                          required:
                          - name
                        type: array
                        maxItems: 64
                      dnsConfig:
                        properties:
                          nameservers:
                            items:
                              type: string
                            type: array
                          options:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              type: object
                            type: array
                          searches:
                            items:
                              type: string
                            type: array
                        type: object
                      dnsPolicy:
                        type: string
                      enableServiceLinks:
                        type: boolean
                      ephemeralContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              type: array
                            command:
                              items:
                                type: string
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                    minLength: 1
                                  value:
                                    type: string
                                  valueFrom:
                                    properties:
                                      configMapKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        type: object
                                      fileKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        type: object
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                          resource:
                                            type: string
                                        type: object
                                      secretKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                    type: object
                                type: object
                                required:
                                - name
                              type: array
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                  prefix:
                                    type: string
                                  secretRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                type: object
                              type: array
                            image:
                              type: string
                            imagePullPolicy:
                              type: string
                            lifecycle:
                              properties:
                                postStart:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                preStop:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                stopSignal:
                                  type: string
                              type: object
                            livenessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  hostIP:
                                    type: string
                                  hostPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  name:
                                    type: string
                                  protocol:
                                    type: string
                                type: object
                              type: array
                            readinessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                                requests:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        type: array
                                    type: object
                                type: object
                              type: array
                            securityContext:
                              properties:
                                allowPrivilegeEscalation:
                                  type: boolean
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                capabilities:
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                privileged:
                                  type: boolean
                                procMount:
                                  type: string
                                readOnlyRootFilesystem:
                                  type: boolean
                                runAsGroup:
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  type: integer
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            stdin:
                              type: boolean
                            stdinOnce:
                              type: boolean
                            targetContainerName:
                              type: string
                            terminationMessagePath:
                              type: string
                            terminationMessagePolicy:
                              type: string
                            tty:
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                type: object
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  recursiveReadOnly:
                                    type: string
                                  subPath:
                                    type: string
                                  subPathExpr:
                                    type: string
                                type: object
                              type: array
                            workingDir:
                              type: string
                          type: object
                        type: array
                      hostAliases:
                        items:
                          properties:
                            hostnames:
                              items:
                                type: string
                              type: array
                            ip:
                              type: string
                          type: object
                        type: array
                      hostIPC:
                        type: boolean
                      hostNetwork:
                        type: boolean
                      hostPID:
                        type: boolean
                      hostUsers:
                        type: boolean
                      hostname:
                        type: string
                      hostnameOverride:
                        type: string
                      imagePullSecrets:
                        items:
                          properties:
                            name:
                              type: string
                          type: object
                        type: array
                      initContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              type: array
                            command:
                              items:
                                type: string
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                    minLength: 1
                                  value:
                                    type: string
                                  valueFrom:
                                    properties:
                                      configMapKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        type: object
                                      fileKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        type: object
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                          resource:
                                            type: string
                                        type: object
                                      secretKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                    type: object
                                type: object
                                required:
                                - name
                              type: array
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                  prefix:
                                    type: string
                                  secretRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                type: object
                              type: array
                            image:
                              type: string
                            imagePullPolicy:
                              type: string
                            lifecycle:
                              properties:
                                postStart:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                preStop:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                stopSignal:
                                  type: string
                              type: object
                            livenessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            name:
                              type: string
                              minLength: 1
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  hostIP:
                                    type: string
                                  hostPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  name:
                                    type: string
                                  protocol:
                                    type: string
                                type: object
                              type: array
                            readinessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                                requests:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        type: array
                                    type: object
                                type: object
                              type: array
                            securityContext:
                              properties:
                                allowPrivilegeEscalation:
                                  type: boolean
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                capabilities:
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                privileged:
                                  type: boolean
                                procMount:
                                  type: string
                                readOnlyRootFilesystem:
                                  type: boolean
                                runAsGroup:
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  type: integer
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            stdin:
                              type: boolean
                            stdinOnce:
                              type: boolean
                            terminationMessagePath:
                              type: string
                            terminationMessagePolicy:
                              type: string
                            tty:
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                type: object
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  recursiveReadOnly:
                                    type: string
                                  subPath:
                                    type: string
                                  subPathExpr:
                                    type: string
                                type: object
                              type: array
                            workingDir:
                              type: string
                          type: object
                          required:
                          - name
                        type: array
                      nodeName:
                        type: string
                      nodeSelector:
                        additionalProperties:
                          type: string
                        type: object
                      os:
                        properties:
                          name:
                            type: string
                        type: object
                      overhead:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                        type: object
                      preemptionPolicy:
                        type: string
                      priority:
                        type: integer
                        minimum: -2147483648
                        maximum: 2147483647
                      priorityClassName:
                        type: string
                      readinessGates:
                        items:
                          properties:
                            conditionType:
                              type: string
                          type: object
                        type: array
                      resourceClaims:
                        items:
                          properties:
                            name:
                              type: string
                            resourceClaimName:
                              type: string
                            resourceClaimTemplateName:
                              type: string
                          type: object
                        type: array
                      resources:
                        properties:
                          claims:
                            items:
                              properties:
                                name:
                                  type: string
                                request:
                                  type: string
                              type: object
                            type: array
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                            type: object
                        type: object
                      restartPolicy:
                        type: string
                      runtimeClassName:
                        type: string
                      schedulerName:
                        type: string
                      schedulingGates:
                        items:
                          properties:
                            name:
                              type: string
                          type: object
                        type: array
                      securityContext:
                        properties:
                          appArmorProfile:
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                            type: object
                          fsGroup:
                            type: integer
                          fsGroupChangePolicy:
                            type: string
                          runAsGroup:
                            type: integer
                          runAsNonRoot:
                            type: boolean
                          runAsUser:
                            type: integer
                          seLinuxChangePolicy:
                            type: string
                          seLinuxOptions:
                            properties:
                              level:
                                type: string
                              role:
                                type: string
                              type:
                                type: string
                              user:
                                type: string
                            type: object
                          seccompProfile:
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                            type: object
                          supplementalGroups:
                            items:
                              type: integer
                            type: array
                          supplementalGroupsPolicy:
                            type: string
                          sysctls:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              type: object
                            type: array
                          windowsOptions:
                            properties:
                              gmsaCredentialSpec:
                                type: string
                              gmsaCredentialSpecName:
                                type: string
                              hostProcess:
                                type: boolean
                              runAsUserName:
                                type: string
                            type: object
                        type: object
                      serviceAccount:
                        type: string
                      serviceAccountName:
                        type: string
                      setHostnameAsFQDN:
                        type: boolean
                      shareProcessNamespace:
                        type: boolean
                      subdomain:
                        type: string
                      terminationGracePeriodSeconds:
                        type: integer
                      tolerations:
                        items:
                          properties:
                            effect:
                              type: string
                            key:
                              type: string
                            operator:
                              type: string
                            tolerationSeconds:
                              type: integer
                            value:
                              type: string
                          type: object
                        type: array
                      topologySpreadConstraints:
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  type: object
                              type: object
                            matchLabelKeys:
                              items:
                                type: string
                              type: array
                            maxSkew:
                              type: integer
                              minimum: -2147483648
                              maximum: 2147483647
                            minDomains:
                              type: integer
                              minimum: -2147483648
                              maximum: 2147483647
                            nodeAffinityPolicy:
                              type: string
                            nodeTaintsPolicy:
                              type: string
                            topologyKey:
                              type: string
                            whenUnsatisfiable:
                              type: string
                          type: object
                        type: array
                      volumes:
                        items:
                          properties:
                            awsElasticBlockStore:
                              properties:
                                fsType:
                                  type: string
                                partition:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                readOnly:
                                  type: boolean
                                volumeID:
                                  type: string
                              type: object
                            azureDisk:
                              properties:
                                cachingMode:
                                  type: string
                                diskName:
                                  type: string
                                diskURI:
                                  type: string
                                fsType:
                                  type: string
                                kind:
                                  type: string
                                readOnly:
                                  type: boolean
                              type: object
                            azureFile:
                              properties:
                                readOnly:
                                  type: boolean
                                secretName:
                                  type: string
                                shareName:
                                  type: string
                              type: object
                            cephfs:
                              properties:
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretFile:
                                  type: string
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                user:
                                  type: string
                              type: object
                            cinder:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                volumeID:
                                  type: string
                              type: object
                            configMap:
                              properties:
                                defaultMode:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      path:
                                        type: string
                                    type: object
                                  type: array
                                name:
                                  type: string
                                optional:
                                  type: boolean
                              type: object
                            csi:
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  type: string
                                nodePublishSecretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                readOnly:
                                  type: boolean
                                volumeAttributes:
                                  additionalProperties:
                                    type: string
                                  type: object
                              type: object
                            downwardAPI:
                              properties:
                                defaultMode:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                items:
                                  items:
                                    properties:
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        type: object
                                      mode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      path:
                                        type: string
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                          resource:
                                            type: string
                                        type: object
                                    type: object
                                  type: array
                              type: object
                            emptyDir:
                              properties:
                                medium:
                                  type: string
                                sizeLimit:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                              type: object
                            ephemeral:
                              properties:
                                volumeClaimTemplate:
                                  properties:
                                    metadata:
                                      properties:
                                        annotations:
                                          additionalProperties:
                                            type: string
                                          type: object
                                        labels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    spec:
                                      properties:
                                        accessModes:
                                          items:
                                            type: string
                                          type: array
                                        dataSource:
                                          properties:
                                            apiGroup:
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                          type: object
                                        dataSourceRef:
                                          properties:
                                            apiGroup:
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                            namespace:
                                              type: string
                                          type: object
                                        resources:
                                          properties:
                                            limits:
                                              additionalProperties:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                              type: object
                                            requests:
                                              additionalProperties:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                              type: object
                                          type: object
                                        selector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        storageClassName:
                                          type: string
                                        volumeAttributesClassName:
                                          type: string
                                        volumeMode:
                                          type: string
                                        volumeName:
                                          type: string
                                      type: object
                                  type: object
                              type: object
                            fc:
                              properties:
                                fsType:
                                  type: string
                                lun:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                readOnly:
                                  type: boolean
                                targetWWNs:
                                  items:
                                    type: string
                                  type: array
                                wwids:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            flexVolume:
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  type: string
                                options:
                                  additionalProperties:
                                    type: string
                                  type: object
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                              type: object
                            flocker:
                              properties:
                                datasetName:
                                  type: string
                                datasetUUID:
                                  type: string
                              type: object
                            gcePersistentDisk:
                              properties:
                                fsType:
                                  type: string
                                partition:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                pdName:
                                  type: string
                                readOnly:
                                  type: boolean
                              type: object
                            gitRepo:
                              properties:
                                directory:
                                  type: string
                                repository:
                                  type: string
                                revision:
                                  type: string
                              type: object
                            glusterfs:
                              properties:
                                endpoints:
                                  type: string
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                              type: object
                            hostPath:
                              properties:
                                path:
                                  type: string
                                type:
                                  type: string
                              type: object
                            image:
                              properties:
                                pullPolicy:
                                  type: string
                                reference:
                                  type: string
                              type: object
                            iscsi:
                              properties:
                                chapAuthDiscovery:
                                  type: boolean
                                chapAuthSession:
                                  type: boolean
                                fsType:
                                  type: string
                                initiatorName:
                                  type: string
                                iqn:
                                  type: string
                                iscsiInterface:
                                  type: string
                                lun:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                portals:
                                  items:
                                    type: string
                                  type: array
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                targetPortal:
                                  type: string
                              type: object
                            name:
                              type: string
                            nfs:
                              properties:
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                                server:
                                  type: string
                              type: object
                            persistentVolumeClaim:
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  type: boolean
                              type: object
                            photonPersistentDisk:
                              properties:
                                fsType:
                                  type: string
                                pdID:
                                  type: string
                              type: object
                            portworxVolume:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                volumeID:
                                  type: string
                              type: object
                            projected:
                              properties:
                                defaultMode:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                sources:
                                  items:
                                    properties:
                                      clusterTrustBundle:
                                        properties:
                                          labelSelector:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                            type: object
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          signerName:
                                            type: string
                                        type: object
                                      configMap:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  type: integer
                                                  minimum: -2147483648
                                                  maximum: 2147483647
                                                path:
                                                  type: string
                                              type: object
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      downwardAPI:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                fieldRef:
                                                  properties:
                                                    apiVersion:
                                                      type: string
                                                    fieldPath:
                                                      type: string
                                                  type: object
                                                mode:
                                                  type: integer
                                                  minimum: -2147483648
                                                  maximum: 2147483647
                                                path:
                                                  type: string
                                                resourceFieldRef:
                                                  properties:
                                                    containerName:
                                                      type: string
                                                    divisor:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      x-kubernetes-int-or-string: true
                                                      pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                                    resource:
                                                      type: string
                                                  type: object
                                              type: object
                                            type: array
                                        type: object
                                      podCertificate:
                                        properties:
                                          certificateChainPath:
                                            type: string
                                          credentialBundlePath:
                                            type: string
                                          keyPath:
                                            type: string
                                          keyType:
                                            type: string
                                          maxExpirationSeconds:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          signerName:
                                            type: string
                                        type: object
                                      secret:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  type: integer
                                                  minimum: -2147483648
                                                  maximum: 2147483647
                                                path:
                                                  type: string
                                              type: object
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      serviceAccountToken:
                                        properties:
                                          audience:
                                            type: string
                                          expirationSeconds:
                                            type: integer
                                          path:
                                            type: string
                                        type: object
                                    type: object
                                  type: array
                              type: object
                            quobyte:
                              properties:
                                group:
                                  type: string
                                readOnly:
                                  type: boolean
                                registry:
                                  type: string
                                tenant:
                                  type: string
                                user:
                                  type: string
                                volume:
                                  type: string
                              type: object
                            rbd:
                              properties:
                                fsType:
                                  type: string
                                image:
                                  type: string
                                keyring:
                                  type: string
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                pool:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                user:
                                  type: string
                              type: object
                            scaleIO:
                              properties:
                                fsType:
                                  type: string
                                gateway:
                                  type: string
                                protectionDomain:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                sslEnabled:
                                  type: boolean
                                storageMode:
                                  type: string
                                storagePool:
                                  type: string
                                system:
                                  type: string
                                volumeName:
                                  type: string
                              type: object
                            secret:
                              properties:
                                defaultMode:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      path:
                                        type: string
                                    type: object
                                  type: array
                                optional:
                                  type: boolean
                                secretName:
                                  type: string
                              type: object
                            storageos:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                volumeName:
                                  type: string
                                volumeNamespace:
                                  type: string
                              type: object
                            vsphereVolume:
                              properties:
                                fsType:
                                  type: string
                                storagePolicyID:
                                  type: string
                                storagePolicyName:
                                  type: string
                                volumePath:
                                  type: string
                              type: object
                          type: object
                        type: array
                    type: object
                type: object
              library:
                description: "The MPI library of a C or Fortran program. Own: the one that it was linked with, from the image. Muster: Muster's, in place of MPICH or Intel MPI, which the image then need not have. Default: Own."
                enum:
                - Muster
                - Own
                type: string
              minWorkers:
                description: "Makes the job elastic: it runs on as many workers as it can have, from this number up to workers. Each change restarts the ranks."
                maximum: 2000
                minimum: 1
                type: integer
              network:
                description: How ranks reach each other.
                properties:
                  attachment:
                    description: "The NetworkAttachmentDefinition that ranks communicate over, as NAME or NAMESPACE/NAME; or a list, with one for each adapter. Each worker also requests the devices that the definitions name."
                    items:
                      type: string
                      pattern: "^([a-z0-9]([-a-z0-9]{0,251}[a-z0-9])?/)?[a-z0-9]([-a-z0-9]{0,251}[a-z0-9])?$"
                    maxItems: 16
                    minItems: 1
                    x-kubernetes-preserve-unknown-fields: true
                    pattern: "^([a-z0-9]([-a-z0-9]{0,251}[a-z0-9])?/)?[a-z0-9]([-a-z0-9]{0,251}[a-z0-9])?$"
                    not:
                      maxLength: 0
                      maxItems: 0
                  device:
                    description: "A device plugin's resource that each worker requests, in any mode."
                    properties:
                      count:
                        description: "How many. Default: what the worker's resources already ask for, or else 1."
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                      resource:
                        description: "The resource, as nodes offer it, such as rdma/hca."
                        pattern: "^[a-z0-9][-a-z0-9.]{0,252}/[A-Za-z0-9][-A-Za-z0-9_.]{0,62}$"
                        type: string
                    required:
                    - resource
                    type: object
                  fabrics:
                    description: "The fabrics that ranks may use: shm (shared memory, inside a worker), verbs (InfiniBand or RoCE) and tcp. Two ranks use the fastest listed one that reaches from one to the other, and a listed one that is broken fails the job. Default: all, with a warning when a pair falls back."
                    items:
                      enum:
                      - shm
                      - tcp
                      - verbs
                      type: string
                    maxItems: 8
                    minItems: 1
                    type: array
                  interface:
                    description: "The network interface between ranks, such as ib0, or several between commas. Default: those of the attachments, or else all are tried."
                    pattern: "^[A-Za-z0-9_.:-]{1,15}(,[A-Za-z0-9_.:-]{1,15}){0,15}$"
                    type: string
                  mode:
                    description: "The network between workers. Pod: the cluster's pod network. Host: the node's own, in namespaces that the operator allows it to. SRIOV: a secondary interface from Multus. Default: SRIOV if there is an attachment, else what the worker template sets up, else Pod."
                    enum:
                    - Host
                    - Pod
                    - SRIOV
                    type: string
                type: object
              nodeSelector:
                additionalProperties:
                  type: string
                description: "Labels that the workers' nodes must have. So must the launcher's, unless its template has a nodeSelector."
                type: object
              resources:
                description: "The requests and limits of each worker, which its ranks divide among them."
                properties:
                  claims:
                    items:
                      properties:
                        name:
                          type: string
                        request:
                          type: string
                      type: object
                    type: array
                  limits:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                      pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                    type: object
                  requests:
                    additionalProperties:
                      anyOf:
                      - type: integer
                      - type: string
                      x-kubernetes-int-or-string: true
                      pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                    type: object
                type: object
              runPolicy:
                description: "Retries, deadline, suspension and clean-up. All but managedBy and restartStrategy may change."
                properties:
                  activeDeadlineSeconds:
                    description: "Seconds from status.startTime after which the job fails. Waiting for pods and all attempts count. Default: no deadline."
                    maximum: 2147483647
                    minimum: 1
                    type: integer
                  backoffLimit:
                    description: "How many times a failed job is started again. Default: 0."
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                  cleanPodPolicy:
                    description: "Which workers are deleted when the job ends: Running (the default) keeps only pods that failed, All keeps none, and None keeps all. The launcher stays, for its log."
                    enum:
                    - All
                    - None
                    - Running
                    type: string
                  managedBy:
                    description: "The controller that runs the job. Muster's operator leaves a job alone unless this is muster.dev/operator, the default. It cannot change after creation."
                    maxLength: 63
                    pattern: "^[a-z0-9][-a-z0-9.]*/[!-~]+$"
                    type: string
                  podFailurePolicy:
                    description: "Which exit codes and disruptions are retried, and which count against backoffLimit."
                    properties:
                      rules:
                        description: "The first rule that matches a failure decides. If none does, a disruption is ignored, and any other failure is counted."
                        items:
                          properties:
                            action:
                              description: "FailJob: the job fails at once. Ignore: it restarts, and spends none of backoffLimit. Count: it restarts if backoffLimit allows that."
                              enum:
                              - Count
                              - FailJob
                              - Ignore
                              type: string
                            onExitCodes:
                              description: Matches by the exit code of the rank or command that failed first.
                              properties:
                                operator:
                                  description: In or NotIn.
                                  enum:
                                  - In
                                  - NotIn
                                  type: string
                                values:
                                  description: Exit codes. That of a fatal signal is 128 plus its number.
                                  items:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  maxItems: 255
                                  minItems: 1
                                  type: array
                              required:
                              - operator
                              - values
                              type: object
                            onPodConditions:
                              description: Matches if the pod that was lost has one of these conditions.
                              items:
                                properties:
                                  status:
                                    description: "True, which is also the default."
                                    pattern: ^True$
                                    type: string
                                  type:
                                    description: "DisruptionTarget: the pod was evicted or preempted, or its node was lost."
                                    pattern: ^DisruptionTarget$
                                    type: string
                                required:
                                - type
                                type: object
                              maxItems: 20
                              minItems: 1
                              type: array
                            onReasons:
                              description: "Matches by status.failure.reason, such as NodeLost or OOMKilled."
                              items:
                                type: string
                              maxItems: 20
                              minItems: 1
                              type: array
                          required:
                          - action
                          type: object
                          x-kubernetes-validations:
                          - message: "must have exactly one of onExitCodes, onPodConditions and onReasons"
                            rule: "[has(self.onExitCodes), has(self.onPodConditions), has(self.onReasons)].exists_one(set, set)"
                          - fieldPath: .onExitCodes.values
                            message: must be from 1 to 255; NotIn may also list 0
                            rule: "!has(self.onExitCodes) || self.onExitCodes.values.all(v, v <= 255 && v >= (self.onExitCodes.operator == 'In' ? 1 : 0))"
                        maxItems: 20
                        type: array
                    required:
                    - rules
                    type: object
                  restartStrategy:
                    description: "Recreate (the default): each attempt has new pods. InPlace: the ranks restart in the pods that are left. It cannot change after creation."
                    enum:
                    - InPlace
                    - Recreate
                    type: string
                  schedulingPolicy:
                    description: Gang scheduling and priority. A change applies from the next attempt.
                    properties:
                      minAvailable:
                        description: "How many pods must fit before any is placed. Default: all that the job needs to start."
                        minimum: 1
                        type: integer
                        maximum: 2147483647
                      minResources:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                        description: "What must be free before any pod is placed. Default: what minAvailable pods request."
                        type: object
                      priorityClass:
                        description: "The PriorityClass of Volcano's PodGroup, and of the pods whose template names none."
                        maxLength: 253
                        type: string
                      queue:
                        description: "Volcano's queue. Default: the job's annotation scheduling.volcano.sh/queue-name."
                        maxLength: 253
                        type: string
                      scheduleTimeoutSeconds:
                        description: "How long scheduler-plugins holds nodes for a part of the job. Default: its own."
                        minimum: 0
                        type: integer
                        maximum: 2147483647
                    type: object
                  suspend:
                    description: "While true, the job has no pods. Set to false again, the job starts from the beginning, with a new deadline. Default: false."
                    type: boolean
                  ttlSecondsAfterFinished:
                    description: "Seconds after the job ends at which the MPIJob is deleted, with its pods and their logs. Of a job that Flux or Argo CD tracks, only the pods are. Default: never."
                    minimum: 0
                    type: integer
                    maximum: 2147483647
                type: object
              slotsPerWorker:
                default: 1
                description: "The number of ranks in each worker, from 1 to 1024. Default: 1."
                maximum: 1024
                minimum: 1
                type: integer
              tolerations:
                description: Taints that the workers and the launcher tolerate.
                items:
                  properties:
                    effect:
                      type: string
                    key:
                      type: string
                    operator:
                      type: string
                    tolerationSeconds:
                      type: integer
                    value:
                      type: string
                  type: object
                type: array
              volumes:
                description: PersistentVolumeClaims that the workers and the launcher mount.
                items:
                  properties:
                    claimName:
                      description: "The claim, in the job's namespace. Pods on several nodes need the access mode ReadWriteMany or ReadOnlyMany."
                      maxLength: 253
                      pattern: "^[a-z0-9]([-a-z0-9.]*[a-z0-9])?$"
                      type: string
                    mountPath:
                      description: The absolute path at which ranks and the launcher see it.
                      maxLength: 1024
                      pattern: ^/
                      type: string
                    readOnly:
                      description: "Default: false."
                      type: boolean
                    subPath:
                      description: "The directory of the volume to mount. Default: its root."
                      type: string
                  required:
                  - claimName
                  - mountPath
                  type: object
                maxItems: 32
                type: array
              workerGroups:
                description: "In place of workers: groups of workers that differ. Their ranks form one MPI_COMM_WORLD, in this order, and MPI_APPNUM is the group's index."
                items:
                  properties:
                    args:
                      description: "The arguments that follow the command, in place of the spec's args."
                      items:
                        type: string
                      type: array
                    command:
                      description: "What the group's ranks run, in place of the spec's command and args."
                      items:
                        type: string
                      minItems: 1
                      type: array
                    env:
                      description: "Environment variables, which are laid over the spec's."
                      items:
                        properties:
                          name:
                            type: string
                            minLength: 1
                          value:
                            type: string
                          valueFrom:
                            properties:
                              configMapKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                              fieldRef:
                                properties:
                                  apiVersion:
                                    type: string
                                  fieldPath:
                                    type: string
                                type: object
                              fileKeyRef:
                                properties:
                                  key:
                                    type: string
                                  optional:
                                    type: boolean
                                  path:
                                    type: string
                                  volumeName:
                                    type: string
                                type: object
                              resourceFieldRef:
                                properties:
                                  containerName:
                                    type: string
                                  divisor:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  resource:
                                    type: string
                                type: object
                              secretKeyRef:
                                properties:
                                  key:
                                    type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                type: object
                            type: object
                        type: object
                        required:
                        - name
                      maxItems: 1000
                      type: array
                    envFrom:
                      description: "ConfigMaps and Secrets that hold variables, after the spec's."
                      items:
                        properties:
                          configMapRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                          prefix:
                            type: string
                          secretRef:
                            properties:
                              name:
                                type: string
                              optional:
                                type: boolean
                            type: object
                        type: object
                      type: array
                    image:
                      description: "The image that the ranks run in. Default: the spec's."
                      pattern: "^[!-~]+$"
                      type: string
                    imagePullPolicy:
                      description: "Always, IfNotPresent or Never. Default: the spec's."
                      pattern: ^(Always|IfNotPresent|Never)$
                      type: string
                    imagePullSecrets:
                      description: "Secrets that pull the image, besides the spec's."
                      items:
                        properties:
                          name:
                            type: string
                        type: object
                      type: array
                    name:
                      description: "The group's name, which its pods have in the label muster.dev/worker-group."
                      maxLength: 40
                      pattern: "^[a-z0-9]([-a-z0-9]*[a-z0-9])?$"
                      type: string
                    nodeSelector:
                      additionalProperties:
                        type: string
                      description: "Labels that the workers' nodes must have, laid over the spec's."
                      type: object
                    resources:
                      description: "The requests and limits of each worker. For a resource that is not named here, the spec's apply."
                      properties:
                        claims:
                          items:
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                            type: object
                          type: array
                        limits:
                          additionalProperties:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                          type: object
                        requests:
                          additionalProperties:
                            anyOf:
                            - type: integer
                            - type: string
                            x-kubernetes-int-or-string: true
                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                          type: object
                      type: object
                    slotsPerWorker:
                      description: "The number of ranks in each worker. Default: the spec's."
                      maximum: 1024
                      minimum: 1
                      type: integer
                    template:
                      description: A pod template that is laid over all that the spec says of workers. The group's other fields are laid over it.
                      properties:
                        metadata:
                          properties:
                            annotations:
                              additionalProperties:
                                type: string
                              type: object
                            labels:
                              additionalProperties:
                                type: string
                              type: object
                          type: object
                        spec:
                          properties:
                            activeDeadlineSeconds:
                              type: integer
                            affinity:
                              properties:
                                nodeAffinity:
                                  properties:
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          preference:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                              matchFields:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                            type: object
                                          weight:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      type: array
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      properties:
                                        nodeSelectorTerms:
                                          items:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                              matchFields:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                            type: object
                                          type: array
                                      type: object
                                  type: object
                                podAffinity:
                                  properties:
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          podAffinityTerm:
                                            properties:
                                              labelSelector:
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          type: array
                                                      type: object
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    type: object
                                                type: object
                                              matchLabelKeys:
                                                items:
                                                  type: string
                                                type: array
                                              mismatchLabelKeys:
                                                items:
                                                  type: string
                                                type: array
                                              namespaceSelector:
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          type: array
                                                      type: object
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    type: object
                                                type: object
                                              namespaces:
                                                items:
                                                  type: string
                                                type: array
                                              topologyKey:
                                                type: string
                                            type: object
                                          weight:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      type: array
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          labelSelector:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                            type: object
                                          matchLabelKeys:
                                            items:
                                              type: string
                                            type: array
                                          mismatchLabelKeys:
                                            items:
                                              type: string
                                            type: array
                                          namespaceSelector:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                            type: object
                                          namespaces:
                                            items:
                                              type: string
                                            type: array
                                          topologyKey:
                                            type: string
                                        type: object
                                      type: array
                                  type: object
                                podAntiAffinity:
                                  properties:
                                    preferredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          podAffinityTerm:
                                            properties:
                                              labelSelector:
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          type: array
                                                      type: object
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    type: object
                                                type: object
                                              matchLabelKeys:
                                                items:
                                                  type: string
                                                type: array
                                              mismatchLabelKeys:
                                                items:
                                                  type: string
                                                type: array
                                              namespaceSelector:
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          type: array
                                                      type: object
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    type: object
                                                type: object
                                              namespaces:
                                                items:
                                                  type: string
                                                type: array
                                              topologyKey:
                                                type: string
                                            type: object
                                          weight:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      type: array
                                    requiredDuringSchedulingIgnoredDuringExecution:
                                      items:
                                        properties:
                                          labelSelector:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                            type: object
                                          matchLabelKeys:
                                            items:
                                              type: string
                                            type: array
                                          mismatchLabelKeys:
                                            items:
                                              type: string
                                            type: array
                                          namespaceSelector:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                            type: object
                                          namespaces:
                                            items:
                                              type: string
                                            type: array
                                          topologyKey:
                                            type: string
                                        type: object
                                      type: array
                                  type: object
                              type: object
                            automountServiceAccountToken:
                              type: boolean
                            containers:
                              items:
                                properties:
                                  args:
                                    items:
                                      type: string
                                    type: array
                                  command:
                                    items:
                                      type: string
                                    type: array
                                  env:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                          minLength: 1
                                        value:
                                          type: string
                                        valueFrom:
                                          properties:
                                            configMapKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                              type: object
                                            fieldRef:
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                              type: object
                                            fileKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                                path:
                                                  type: string
                                                volumeName:
                                                  type: string
                                              type: object
                                            resourceFieldRef:
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  x-kubernetes-int-or-string: true
                                                  pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                                resource:
                                                  type: string
                                              type: object
                                            secretKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                              type: object
                                          type: object
                                      type: object
                                      required:
                                      - name
                                    type: array
                                  envFrom:
                                    items:
                                      properties:
                                        configMapRef:
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          type: object
                                        prefix:
                                          type: string
                                        secretRef:
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          type: object
                                      type: object
                                    type: array
                                  image:
                                    type: string
                                  imagePullPolicy:
                                    type: string
                                  lifecycle:
                                    properties:
                                      postStart:
                                        properties:
                                          exec:
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          httpGet:
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                                  type: object
                                                type: array
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                              scheme:
                                                type: string
                                            type: object
                                          sleep:
                                            properties:
                                              seconds:
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                            type: object
                                        type: object
                                      preStop:
                                        properties:
                                          exec:
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          httpGet:
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                                  type: object
                                                type: array
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                              scheme:
                                                type: string
                                            type: object
                                          sleep:
                                            properties:
                                              seconds:
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                            type: object
                                        type: object
                                      stopSignal:
                                        type: string
                                    type: object
                                  livenessProbe:
                                    properties:
                                      exec:
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      failureThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      grpc:
                                        properties:
                                          port:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          service:
                                            type: string
                                        type: object
                                      httpGet:
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          scheme:
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      periodSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      successThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      tcpSocket:
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                    type: object
                                  name:
                                    type: string
                                    minLength: 1
                                  ports:
                                    items:
                                      properties:
                                        containerPort:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        hostIP:
                                          type: string
                                        hostPort:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        name:
                                          type: string
                                        protocol:
                                          type: string
                                      type: object
                                    type: array
                                  readinessProbe:
                                    properties:
                                      exec:
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      failureThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      grpc:
                                        properties:
                                          port:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          service:
                                            type: string
                                        type: object
                                      httpGet:
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          scheme:
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      periodSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      successThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      tcpSocket:
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                    type: object
                                  resizePolicy:
                                    items:
                                      properties:
                                        resourceName:
                                          type: string
                                        restartPolicy:
                                          type: string
                                      type: object
                                    type: array
                                  resources:
                                    properties:
                                      claims:
                                        items:
                                          properties:
                                            name:
                                              type: string
                                            request:
                                              type: string
                                          type: object
                                        type: array
                                      limits:
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                        type: object
                                      requests:
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                        type: object
                                    type: object
                                  restartPolicy:
                                    type: string
                                  restartPolicyRules:
                                    items:
                                      properties:
                                        action:
                                          type: string
                                        exitCodes:
                                          properties:
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: integer
                                                minimum: -2147483648
                                                maximum: 2147483647
                                              type: array
                                          type: object
                                      type: object
                                    type: array
                                  securityContext:
                                    properties:
                                      allowPrivilegeEscalation:
                                        type: boolean
                                      appArmorProfile:
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                        type: object
                                      capabilities:
                                        properties:
                                          add:
                                            items:
                                              type: string
                                            type: array
                                          drop:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      privileged:
                                        type: boolean
                                      procMount:
                                        type: string
                                      readOnlyRootFilesystem:
                                        type: boolean
                                      runAsGroup:
                                        type: integer
                                      runAsNonRoot:
                                        type: boolean
                                      runAsUser:
                                        type: integer
                                      seLinuxOptions:
                                        properties:
                                          level:
                                            type: string
                                          role:
                                            type: string
                                          type:
                                            type: string
                                          user:
                                            type: string
                                        type: object
                                      seccompProfile:
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                        type: object
                                      windowsOptions:
                                        properties:
                                          gmsaCredentialSpec:
                                            type: string
                                          gmsaCredentialSpecName:
                                            type: string
                                          hostProcess:
                                            type: boolean
                                          runAsUserName:
                                            type: string
                                        type: object
                                    type: object
                                  startupProbe:
                                    properties:
                                      exec:
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      failureThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      grpc:
                                        properties:
                                          port:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          service:
                                            type: string
                                        type: object
                                      httpGet:
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          scheme:
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      periodSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      successThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      tcpSocket:
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                    type: object
                                  stdin:
                                    type: boolean
                                  stdinOnce:
                                    type: boolean
                                  terminationMessagePath:
                                    type: string
                                  terminationMessagePolicy:
                                    type: string
                                  tty:
                                    type: boolean
                                  volumeDevices:
                                    items:
                                      properties:
                                        devicePath:
                                          type: string
                                        name:
                                          type: string
                                      type: object
                                    type: array
                                  volumeMounts:
                                    items:
                                      properties:
                                        mountPath:
                                          type: string
                                        mountPropagation:
                                          type: string
                                        name:
                                          type: string
                                        readOnly:
                                          type: boolean
                                        recursiveReadOnly:
                                          type: string
                                        subPath:
                                          type: string
                                        subPathExpr:
                                          type: string
                                      type: object
                                    type: array
                                  workingDir:
                                    type: string
                                type: object
                                required:
                                - name
                              type: array
                              maxItems: 64
                            dnsConfig:
                              properties:
                                nameservers:
                                  items:
                                    type: string
                                  type: array
                                options:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                    type: object
                                  type: array
                                searches:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            dnsPolicy:
                              type: string
                            enableServiceLinks:
                              type: boolean
                            ephemeralContainers:
                              items:
                                properties:
                                  args:
                                    items:
                                      type: string
                                    type: array
                                  command:
                                    items:
                                      type: string
                                    type: array
                                  env:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                          minLength: 1
                                        value:
                                          type: string
                                        valueFrom:
                                          properties:
                                            configMapKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                              type: object
                                            fieldRef:
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                              type: object
                                            fileKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                                path:
                                                  type: string
                                                volumeName:
                                                  type: string
                                              type: object
                                            resourceFieldRef:
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  x-kubernetes-int-or-string: true
                                                  pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                                resource:
                                                  type: string
                                              type: object
                                            secretKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                              type: object
                                          type: object
                                      type: object
                                      required:
                                      - name
                                    type: array
                                  envFrom:
                                    items:
                                      properties:
                                        configMapRef:
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          type: object
                                        prefix:
                                          type: string
                                        secretRef:
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          type: object
                                      type: object
                                    type: array
                                  image:
                                    type: string
                                  imagePullPolicy:
                                    type: string
                                  lifecycle:
                                    properties:
                                      postStart:
                                        properties:
                                          exec:
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          httpGet:
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                                  type: object
                                                type: array
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                              scheme:
                                                type: string
                                            type: object
                                          sleep:
                                            properties:
                                              seconds:
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                            type: object
                                        type: object
                                      preStop:
                                        properties:
                                          exec:
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          httpGet:
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                                  type: object
                                                type: array
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                              scheme:
                                                type: string
                                            type: object
                                          sleep:
                                            properties:
                                              seconds:
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                            type: object
                                        type: object
                                      stopSignal:
                                        type: string
                                    type: object
                                  livenessProbe:
                                    properties:
                                      exec:
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      failureThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      grpc:
                                        properties:
                                          port:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          service:
                                            type: string
                                        type: object
                                      httpGet:
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          scheme:
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      periodSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      successThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      tcpSocket:
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                    type: object
                                  name:
                                    type: string
                                  ports:
                                    items:
                                      properties:
                                        containerPort:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        hostIP:
                                          type: string
                                        hostPort:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        name:
                                          type: string
                                        protocol:
                                          type: string
                                      type: object
                                    type: array
                                  readinessProbe:
                                    properties:
                                      exec:
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      failureThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      grpc:
                                        properties:
                                          port:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          service:
                                            type: string
                                        type: object
                                      httpGet:
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          scheme:
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      periodSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      successThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      tcpSocket:
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                    type: object
                                  resizePolicy:
                                    items:
                                      properties:
                                        resourceName:
                                          type: string
                                        restartPolicy:
                                          type: string
                                      type: object
                                    type: array
                                  resources:
                                    properties:
                                      claims:
                                        items:
                                          properties:
                                            name:
                                              type: string
                                            request:
                                              type: string
                                          type: object
                                        type: array
                                      limits:
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                        type: object
                                      requests:
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                        type: object
                                    type: object
                                  restartPolicy:
                                    type: string
                                  restartPolicyRules:
                                    items:
                                      properties:
                                        action:
                                          type: string
                                        exitCodes:
                                          properties:
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: integer
                                                minimum: -2147483648
                                                maximum: 2147483647
                                              type: array
                                          type: object
                                      type: object
                                    type: array
                                  securityContext:
                                    properties:
                                      allowPrivilegeEscalation:
                                        type: boolean
                                      appArmorProfile:
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                        type: object
                                      capabilities:
                                        properties:
                                          add:
                                            items:
                                              type: string
                                            type: array
                                          drop:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      privileged:
                                        type: boolean
                                      procMount:
                                        type: string
                                      readOnlyRootFilesystem:
                                        type: boolean
                                      runAsGroup:
                                        type: integer
                                      runAsNonRoot:
                                        type: boolean
                                      runAsUser:
                                        type: integer
                                      seLinuxOptions:
                                        properties:
                                          level:
                                            type: string
                                          role:
                                            type: string
                                          type:
                                            type: string
                                          user:
                                            type: string
                                        type: object
                                      seccompProfile:
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                        type: object
                                      windowsOptions:
                                        properties:
                                          gmsaCredentialSpec:
                                            type: string
                                          gmsaCredentialSpecName:
                                            type: string
                                          hostProcess:
                                            type: boolean
                                          runAsUserName:
                                            type: string
                                        type: object
                                    type: object
                                  startupProbe:
                                    properties:
                                      exec:
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      failureThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      grpc:
                                        properties:
                                          port:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          service:
                                            type: string
                                        type: object
                                      httpGet:
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          scheme:
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      periodSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      successThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      tcpSocket:
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                    type: object
                                  stdin:
                                    type: boolean
                                  stdinOnce:
                                    type: boolean
                                  targetContainerName:
                                    type: string
                                  terminationMessagePath:
                                    type: string
                                  terminationMessagePolicy:
                                    type: string
                                  tty:
                                    type: boolean
                                  volumeDevices:
                                    items:
                                      properties:
                                        devicePath:
                                          type: string
                                        name:
                                          type: string
                                      type: object
                                    type: array
                                  volumeMounts:
                                    items:
                                      properties:
                                        mountPath:
                                          type: string
                                        mountPropagation:
                                          type: string
                                        name:
                                          type: string
                                        readOnly:
                                          type: boolean
                                        recursiveReadOnly:
                                          type: string
                                        subPath:
                                          type: string
                                        subPathExpr:
                                          type: string
                                      type: object
                                    type: array
                                  workingDir:
                                    type: string
                                type: object
                              type: array
                            hostAliases:
                              items:
                                properties:
                                  hostnames:
                                    items:
                                      type: string
                                    type: array
                                  ip:
                                    type: string
                                type: object
                              type: array
                            hostIPC:
                              type: boolean
                            hostNetwork:
                              type: boolean
                            hostPID:
                              type: boolean
                            hostUsers:
                              type: boolean
                            hostname:
                              type: string
                            hostnameOverride:
                              type: string
                            imagePullSecrets:
                              items:
                                properties:
                                  name:
                                    type: string
                                type: object
                              type: array
                            initContainers:
                              items:
                                properties:
                                  args:
                                    items:
                                      type: string
                                    type: array
                                  command:
                                    items:
                                      type: string
                                    type: array
                                  env:
                                    items:
                                      properties:
                                        name:
                                          type: string
                                          minLength: 1
                                        value:
                                          type: string
                                        valueFrom:
                                          properties:
                                            configMapKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                              type: object
                                            fieldRef:
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                              type: object
                                            fileKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                                path:
                                                  type: string
                                                volumeName:
                                                  type: string
                                              type: object
                                            resourceFieldRef:
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  x-kubernetes-int-or-string: true
                                                  pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                                resource:
                                                  type: string
                                              type: object
                                            secretKeyRef:
                                              properties:
                                                key:
                                                  type: string
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                              type: object
                                          type: object
                                      type: object
                                      required:
                                      - name
                                    type: array
                                  envFrom:
                                    items:
                                      properties:
                                        configMapRef:
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          type: object
                                        prefix:
                                          type: string
                                        secretRef:
                                          properties:
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          type: object
                                      type: object
                                    type: array
                                  image:
                                    type: string
                                  imagePullPolicy:
                                    type: string
                                  lifecycle:
                                    properties:
                                      postStart:
                                        properties:
                                          exec:
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          httpGet:
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                                  type: object
                                                type: array
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                              scheme:
                                                type: string
                                            type: object
                                          sleep:
                                            properties:
                                              seconds:
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                            type: object
                                        type: object
                                      preStop:
                                        properties:
                                          exec:
                                            properties:
                                              command:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          httpGet:
                                            properties:
                                              host:
                                                type: string
                                              httpHeaders:
                                                items:
                                                  properties:
                                                    name:
                                                      type: string
                                                    value:
                                                      type: string
                                                  type: object
                                                type: array
                                              path:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                              scheme:
                                                type: string
                                            type: object
                                          sleep:
                                            properties:
                                              seconds:
                                                type: integer
                                            type: object
                                          tcpSocket:
                                            properties:
                                              host:
                                                type: string
                                              port:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                minimum: -2147483648
                                                maximum: 2147483647
                                            type: object
                                        type: object
                                      stopSignal:
                                        type: string
                                    type: object
                                  livenessProbe:
                                    properties:
                                      exec:
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      failureThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      grpc:
                                        properties:
                                          port:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          service:
                                            type: string
                                        type: object
                                      httpGet:
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          scheme:
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      periodSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      successThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      tcpSocket:
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                    type: object
                                  name:
                                    type: string
                                    minLength: 1
                                  ports:
                                    items:
                                      properties:
                                        containerPort:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        hostIP:
                                          type: string
                                        hostPort:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        name:
                                          type: string
                                        protocol:
                                          type: string
                                      type: object
                                    type: array
                                  readinessProbe:
                                    properties:
                                      exec:
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      failureThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      grpc:
                                        properties:
                                          port:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          service:
                                            type: string
                                        type: object
                                      httpGet:
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          scheme:
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      periodSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      successThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      tcpSocket:
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                    type: object
                                  resizePolicy:
                                    items:
                                      properties:
                                        resourceName:
                                          type: string
                                        restartPolicy:
                                          type: string
                                      type: object
                                    type: array
                                  resources:
                                    properties:
                                      claims:
                                        items:
                                          properties:
                                            name:
                                              type: string
                                            request:
                                              type: string
                                          type: object
                                        type: array
                                      limits:
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                        type: object
                                      requests:
                                        additionalProperties:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                        type: object
                                    type: object
                                  restartPolicy:
                                    type: string
                                  restartPolicyRules:
                                    items:
                                      properties:
                                        action:
                                          type: string
                                        exitCodes:
                                          properties:
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: integer
                                                minimum: -2147483648
                                                maximum: 2147483647
                                              type: array
                                          type: object
                                      type: object
                                    type: array
                                  securityContext:
                                    properties:
                                      allowPrivilegeEscalation:
                                        type: boolean
                                      appArmorProfile:
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                        type: object
                                      capabilities:
                                        properties:
                                          add:
                                            items:
                                              type: string
                                            type: array
                                          drop:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      privileged:
                                        type: boolean
                                      procMount:
                                        type: string
                                      readOnlyRootFilesystem:
                                        type: boolean
                                      runAsGroup:
                                        type: integer
                                      runAsNonRoot:
                                        type: boolean
                                      runAsUser:
                                        type: integer
                                      seLinuxOptions:
                                        properties:
                                          level:
                                            type: string
                                          role:
                                            type: string
                                          type:
                                            type: string
                                          user:
                                            type: string
                                        type: object
                                      seccompProfile:
                                        properties:
                                          localhostProfile:
                                            type: string
                                          type:
                                            type: string
                                        type: object
                                      windowsOptions:
                                        properties:
                                          gmsaCredentialSpec:
                                            type: string
                                          gmsaCredentialSpecName:
                                            type: string
                                          hostProcess:
                                            type: boolean
                                          runAsUserName:
                                            type: string
                                        type: object
                                    type: object
                                  startupProbe:
                                    properties:
                                      exec:
                                        properties:
                                          command:
                                            items:
                                              type: string
                                            type: array
                                        type: object
                                      failureThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      grpc:
                                        properties:
                                          port:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          service:
                                            type: string
                                        type: object
                                      httpGet:
                                        properties:
                                          host:
                                            type: string
                                          httpHeaders:
                                            items:
                                              properties:
                                                name:
                                                  type: string
                                                value:
                                                  type: string
                                              type: object
                                            type: array
                                          path:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          scheme:
                                            type: string
                                        type: object
                                      initialDelaySeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      periodSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      successThreshold:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      tcpSocket:
                                        properties:
                                          host:
                                            type: string
                                          port:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            minimum: -2147483648
                                            maximum: 2147483647
                                        type: object
                                      terminationGracePeriodSeconds:
                                        type: integer
                                      timeoutSeconds:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                    type: object
                                  stdin:
                                    type: boolean
                                  stdinOnce:
                                    type: boolean
                                  terminationMessagePath:
                                    type: string
                                  terminationMessagePolicy:
                                    type: string
                                  tty:
                                    type: boolean
                                  volumeDevices:
                                    items:
                                      properties:
                                        devicePath:
                                          type: string
                                        name:
                                          type: string
                                      type: object
                                    type: array
                                  volumeMounts:
                                    items:
                                      properties:
                                        mountPath:
                                          type: string
                                        mountPropagation:
                                          type: string
                                        name:
                                          type: string
                                        readOnly:
                                          type: boolean
                                        recursiveReadOnly:
                                          type: string
                                        subPath:
                                          type: string
                                        subPathExpr:
                                          type: string
                                      type: object
                                    type: array
                                  workingDir:
                                    type: string
                                type: object
                                required:
                                - name
                              type: array
                            nodeName:
                              type: string
                            nodeSelector:
                              additionalProperties:
                                type: string
                              type: object
                            os:
                              properties:
                                name:
                                  type: string
                              type: object
                            overhead:
                              additionalProperties:
                                anyOf:
                                - type: integer
                                - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                              type: object
                            preemptionPolicy:
                              type: string
                            priority:
                              type: integer
                              minimum: -2147483648
                              maximum: 2147483647
                            priorityClassName:
                              type: string
                            readinessGates:
                              items:
                                properties:
                                  conditionType:
                                    type: string
                                type: object
                              type: array
                            resourceClaims:
                              items:
                                properties:
                                  name:
                                    type: string
                                  resourceClaimName:
                                    type: string
                                  resourceClaimTemplateName:
                                    type: string
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                                requests:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            runtimeClassName:
                              type: string
                            schedulerName:
                              type: string
                            schedulingGates:
                              items:
                                properties:
                                  name:
                                    type: string
                                type: object
                              type: array
                            securityContext:
                              properties:
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                fsGroup:
                                  type: integer
                                fsGroupChangePolicy:
                                  type: string
                                runAsGroup:
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  type: integer
                                seLinuxChangePolicy:
                                  type: string
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                supplementalGroups:
                                  items:
                                    type: integer
                                  type: array
                                supplementalGroupsPolicy:
                                  type: string
                                sysctls:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      value:
                                        type: string
                                    type: object
                                  type: array
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            serviceAccount:
                              type: string
                            serviceAccountName:
                              type: string
                            setHostnameAsFQDN:
                              type: boolean
                            shareProcessNamespace:
                              type: boolean
                            subdomain:
                              type: string
                            terminationGracePeriodSeconds:
                              type: integer
                            tolerations:
                              items:
                                properties:
                                  effect:
                                    type: string
                                  key:
                                    type: string
                                  operator:
                                    type: string
                                  tolerationSeconds:
                                    type: integer
                                  value:
                                    type: string
                                type: object
                              type: array
                            topologySpreadConstraints:
                              items:
                                properties:
                                  labelSelector:
                                    properties:
                                      matchExpressions:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              items:
                                                type: string
                                              type: array
                                          type: object
                                        type: array
                                      matchLabels:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                  matchLabelKeys:
                                    items:
                                      type: string
                                    type: array
                                  maxSkew:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  minDomains:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  nodeAffinityPolicy:
                                    type: string
                                  nodeTaintsPolicy:
                                    type: string
                                  topologyKey:
                                    type: string
                                  whenUnsatisfiable:
                                    type: string
                                type: object
                              type: array
                            volumes:
                              items:
                                properties:
                                  awsElasticBlockStore:
                                    properties:
                                      fsType:
                                        type: string
                                      partition:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      readOnly:
                                        type: boolean
                                      volumeID:
                                        type: string
                                    type: object
                                  azureDisk:
                                    properties:
                                      cachingMode:
                                        type: string
                                      diskName:
                                        type: string
                                      diskURI:
                                        type: string
                                      fsType:
                                        type: string
                                      kind:
                                        type: string
                                      readOnly:
                                        type: boolean
                                    type: object
                                  azureFile:
                                    properties:
                                      readOnly:
                                        type: boolean
                                      secretName:
                                        type: string
                                      shareName:
                                        type: string
                                    type: object
                                  cephfs:
                                    properties:
                                      monitors:
                                        items:
                                          type: string
                                        type: array
                                      path:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretFile:
                                        type: string
                                      secretRef:
                                        properties:
                                          name:
                                            type: string
                                        type: object
                                      user:
                                        type: string
                                    type: object
                                  cinder:
                                    properties:
                                      fsType:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        properties:
                                          name:
                                            type: string
                                        type: object
                                      volumeID:
                                        type: string
                                    type: object
                                  configMap:
                                    properties:
                                      defaultMode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      items:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            mode:
                                              type: integer
                                              minimum: -2147483648
                                              maximum: 2147483647
                                            path:
                                              type: string
                                          type: object
                                        type: array
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                  csi:
                                    properties:
                                      driver:
                                        type: string
                                      fsType:
                                        type: string
                                      nodePublishSecretRef:
                                        properties:
                                          name:
                                            type: string
                                        type: object
                                      readOnly:
                                        type: boolean
                                      volumeAttributes:
                                        additionalProperties:
                                          type: string
                                        type: object
                                    type: object
                                  downwardAPI:
                                    properties:
                                      defaultMode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      items:
                                        items:
                                          properties:
                                            fieldRef:
                                              properties:
                                                apiVersion:
                                                  type: string
                                                fieldPath:
                                                  type: string
                                              type: object
                                            mode:
                                              type: integer
                                              minimum: -2147483648
                                              maximum: 2147483647
                                            path:
                                              type: string
                                            resourceFieldRef:
                                              properties:
                                                containerName:
                                                  type: string
                                                divisor:
                                                  anyOf:
                                                  - type: integer
                                                  - type: string
                                                  x-kubernetes-int-or-string: true
                                                  pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                                resource:
                                                  type: string
                                              type: object
                                          type: object
                                        type: array
                                    type: object
                                  emptyDir:
                                    properties:
                                      medium:
                                        type: string
                                      sizeLimit:
                                        anyOf:
                                        - type: integer
                                        - type: string
                                        x-kubernetes-int-or-string: true
                                        pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                    type: object
                                  ephemeral:
                                    properties:
                                      volumeClaimTemplate:
                                        properties:
                                          metadata:
                                            properties:
                                              annotations:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                              labels:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                            type: object
                                          spec:
                                            properties:
                                              accessModes:
                                                items:
                                                  type: string
                                                type: array
                                              dataSource:
                                                properties:
                                                  apiGroup:
                                                    type: string
                                                  kind:
                                                    type: string
                                                  name:
                                                    type: string
                                                type: object
                                              dataSourceRef:
                                                properties:
                                                  apiGroup:
                                                    type: string
                                                  kind:
                                                    type: string
                                                  name:
                                                    type: string
                                                  namespace:
                                                    type: string
                                                type: object
                                              resources:
                                                properties:
                                                  limits:
                                                    additionalProperties:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      x-kubernetes-int-or-string: true
                                                      pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                                    type: object
                                                  requests:
                                                    additionalProperties:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      x-kubernetes-int-or-string: true
                                                      pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                                    type: object
                                                type: object
                                              selector:
                                                properties:
                                                  matchExpressions:
                                                    items:
                                                      properties:
                                                        key:
                                                          type: string
                                                        operator:
                                                          type: string
                                                        values:
                                                          items:
                                                            type: string
                                                          type: array
                                                      type: object
                                                    type: array
                                                  matchLabels:
                                                    additionalProperties:
                                                      type: string
                                                    type: object
                                                type: object
                                              storageClassName:
                                                type: string
                                              volumeAttributesClassName:
                                                type: string
                                              volumeMode:
                                                type: string
                                              volumeName:
                                                type: string
                                            type: object
                                        type: object
                                    type: object
                                  fc:
                                    properties:
                                      fsType:
                                        type: string
                                      lun:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      readOnly:
                                        type: boolean
                                      targetWWNs:
                                        items:
                                          type: string
                                        type: array
                                      wwids:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  flexVolume:
                                    properties:
                                      driver:
                                        type: string
                                      fsType:
                                        type: string
                                      options:
                                        additionalProperties:
                                          type: string
                                        type: object
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        properties:
                                          name:
                                            type: string
                                        type: object
                                    type: object
                                  flocker:
                                    properties:
                                      datasetName:
                                        type: string
                                      datasetUUID:
                                        type: string
                                    type: object
                                  gcePersistentDisk:
                                    properties:
                                      fsType:
                                        type: string
                                      partition:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      pdName:
                                        type: string
                                      readOnly:
                                        type: boolean
                                    type: object
                                  gitRepo:
                                    properties:
                                      directory:
                                        type: string
                                      repository:
                                        type: string
                                      revision:
                                        type: string
                                    type: object
                                  glusterfs:
                                    properties:
                                      endpoints:
                                        type: string
                                      path:
                                        type: string
                                      readOnly:
                                        type: boolean
                                    type: object
                                  hostPath:
                                    properties:
                                      path:
                                        type: string
                                      type:
                                        type: string
                                    type: object
                                  image:
                                    properties:
                                      pullPolicy:
                                        type: string
                                      reference:
                                        type: string
                                    type: object
                                  iscsi:
                                    properties:
                                      chapAuthDiscovery:
                                        type: boolean
                                      chapAuthSession:
                                        type: boolean
                                      fsType:
                                        type: string
                                      initiatorName:
                                        type: string
                                      iqn:
                                        type: string
                                      iscsiInterface:
                                        type: string
                                      lun:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      portals:
                                        items:
                                          type: string
                                        type: array
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        properties:
                                          name:
                                            type: string
                                        type: object
                                      targetPortal:
                                        type: string
                                    type: object
                                  name:
                                    type: string
                                  nfs:
                                    properties:
                                      path:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      server:
                                        type: string
                                    type: object
                                  persistentVolumeClaim:
                                    properties:
                                      claimName:
                                        type: string
                                      readOnly:
                                        type: boolean
                                    type: object
                                  photonPersistentDisk:
                                    properties:
                                      fsType:
                                        type: string
                                      pdID:
                                        type: string
                                    type: object
                                  portworxVolume:
                                    properties:
                                      fsType:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      volumeID:
                                        type: string
                                    type: object
                                  projected:
                                    properties:
                                      defaultMode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      sources:
                                        items:
                                          properties:
                                            clusterTrustBundle:
                                              properties:
                                                labelSelector:
                                                  properties:
                                                    matchExpressions:
                                                      items:
                                                        properties:
                                                          key:
                                                            type: string
                                                          operator:
                                                            type: string
                                                          values:
                                                            items:
                                                              type: string
                                                            type: array
                                                        type: object
                                                      type: array
                                                    matchLabels:
                                                      additionalProperties:
                                                        type: string
                                                      type: object
                                                  type: object
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                                path:
                                                  type: string
                                                signerName:
                                                  type: string
                                              type: object
                                            configMap:
                                              properties:
                                                items:
                                                  items:
                                                    properties:
                                                      key:
                                                        type: string
                                                      mode:
                                                        type: integer
                                                        minimum: -2147483648
                                                        maximum: 2147483647
                                                      path:
                                                        type: string
                                                    type: object
                                                  type: array
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                              type: object
                                            downwardAPI:
                                              properties:
                                                items:
                                                  items:
                                                    properties:
                                                      fieldRef:
                                                        properties:
                                                          apiVersion:
                                                            type: string
                                                          fieldPath:
                                                            type: string
                                                        type: object
                                                      mode:
                                                        type: integer
                                                        minimum: -2147483648
                                                        maximum: 2147483647
                                                      path:
                                                        type: string
                                                      resourceFieldRef:
                                                        properties:
                                                          containerName:
                                                            type: string
                                                          divisor:
                                                            anyOf:
                                                            - type: integer
                                                            - type: string
                                                            x-kubernetes-int-or-string: true
                                                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                                          resource:
                                                            type: string
                                                        type: object
                                                    type: object
                                                  type: array
                                              type: object
                                            podCertificate:
                                              properties:
                                                certificateChainPath:
                                                  type: string
                                                credentialBundlePath:
                                                  type: string
                                                keyPath:
                                                  type: string
                                                keyType:
                                                  type: string
                                                maxExpirationSeconds:
                                                  type: integer
                                                  minimum: -2147483648
                                                  maximum: 2147483647
                                                signerName:
                                                  type: string
                                              type: object
                                            secret:
                                              properties:
                                                items:
                                                  items:
                                                    properties:
                                                      key:
                                                        type: string
                                                      mode:
                                                        type: integer
                                                        minimum: -2147483648
                                                        maximum: 2147483647
                                                      path:
                                                        type: string
                                                    type: object
                                                  type: array
                                                name:
                                                  type: string
                                                optional:
                                                  type: boolean
                                              type: object
                                            serviceAccountToken:
                                              properties:
                                                audience:
                                                  type: string
                                                expirationSeconds:
                                                  type: integer
                                                path:
                                                  type: string
                                              type: object
                                          type: object
                                        type: array
                                    type: object
                                  quobyte:
                                    properties:
                                      group:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      registry:
                                        type: string
                                      tenant:
                                        type: string
                                      user:
                                        type: string
                                      volume:
                                        type: string
                                    type: object
                                  rbd:
                                    properties:
                                      fsType:
                                        type: string
                                      image:
                                        type: string
                                      keyring:
                                        type: string
                                      monitors:
                                        items:
                                          type: string
                                        type: array
                                      pool:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        properties:
                                          name:
                                            type: string
                                        type: object
                                      user:
                                        type: string
                                    type: object
                                  scaleIO:
                                    properties:
                                      fsType:
                                        type: string
                                      gateway:
                                        type: string
                                      protectionDomain:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        properties:
                                          name:
                                            type: string
                                        type: object
                                      sslEnabled:
                                        type: boolean
                                      storageMode:
                                        type: string
                                      storagePool:
                                        type: string
                                      system:
                                        type: string
                                      volumeName:
                                        type: string
                                    type: object
                                  secret:
                                    properties:
                                      defaultMode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      items:
                                        items:
                                          properties:
                                            key:
                                              type: string
                                            mode:
                                              type: integer
                                              minimum: -2147483648
                                              maximum: 2147483647
                                            path:
                                              type: string
                                          type: object
                                        type: array
                                      optional:
                                        type: boolean
                                      secretName:
                                        type: string
                                    type: object
                                  storageos:
                                    properties:
                                      fsType:
                                        type: string
                                      readOnly:
                                        type: boolean
                                      secretRef:
                                        properties:
                                          name:
                                            type: string
                                        type: object
                                      volumeName:
                                        type: string
                                      volumeNamespace:
                                        type: string
                                    type: object
                                  vsphereVolume:
                                    properties:
                                      fsType:
                                        type: string
                                      storagePolicyID:
                                        type: string
                                      storagePolicyName:
                                        type: string
                                      volumePath:
                                        type: string
                                    type: object
                                type: object
                              type: array
                          type: object
                      type: object
                    tolerations:
                      description: "Taints that the workers tolerate, besides the spec's."
                      items:
                        properties:
                          effect:
                            type: string
                          key:
                            type: string
                          operator:
                            type: string
                          tolerationSeconds:
                            type: integer
                          value:
                            type: string
                        type: object
                      type: array
                    workers:
                      description: The number of worker pods.
                      maximum: 2000
                      minimum: 1
                      type: integer
                    workingDir:
                      description: "The ranks' working directory. Default: the spec's."
                      maxLength: 4096
                      pattern: ^/
                      type: string
                    affinity:
                      type: object
                      description: "Refused: it belongs in the pod's spec in the group's template."
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-validations:
                      - reason: FieldValueForbidden
                        message: belongs in the pod's spec in the group's template
                        rule: "false"
                    securityContext:
                      type: object
                      description: "Refused: it belongs in the pod's spec in the group's template."
                      x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-validations:
                      - reason: FieldValueForbidden
                        message: belongs in the pod's spec in the group's template
                        rule: "false"
                    serviceAccountName:
                      type: string
                      description: "Refused: it belongs in the pod's spec in the group's template."
                      x-kubernetes-validations:
                      - reason: FieldValueForbidden
                        message: belongs in the pod's spec in the group's template
                        rule: "false"
                    priorityClassName:
                      type: string
                      description: "Refused: it belongs in the pod's spec in the group's template."
                      x-kubernetes-validations:
                      - reason: FieldValueForbidden
                        message: belongs in the pod's spec in the group's template
                        rule: "false"
                    runtimeClassName:
                      type: string
                      description: "Refused: it belongs in the pod's spec in the group's template."
                      x-kubernetes-validations:
                      - reason: FieldValueForbidden
                        message: belongs in the pod's spec in the group's template
                        rule: "false"
                    schedulerName:
                      type: string
                      description: "Refused: it belongs in the pod's spec in the group's template."
                      x-kubernetes-validations:
                      - reason: FieldValueForbidden
                        message: belongs in the pod's spec in the group's template
                        rule: "false"
                    hostNetwork:
                      type: boolean
                      description: "Refused: it belongs in the pod's spec in the group's template."
                      x-kubernetes-validations:
                      - reason: FieldValueForbidden
                        message: belongs in the pod's spec in the group's template
                        rule: "false"
                    volumeMounts:
                      type: array
                      description: "Refused: it belongs in the container \"worker\" of the group's template."
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                      x-kubernetes-validations:
                      - reason: FieldValueForbidden
                        message: belongs in the container "worker" of the group's template
                        rule: "false"
                  required:
                  - name
                  - workers
                  type: object
                  x-kubernetes-validations:
                  - fieldPath: .command
                    message: must start with the name of a program
                    rule: "!has(self.command) || size(self.command) == 0 || self.command[0] != ''"
                  - fieldPath: .command
                    message: "is what each rank runs: leave out mpirun or mpiexec and its options"
                    rule: "!(has(self.command) && size(self.command) > 0 && (self.command[0] == 'mpiexec' || self.command[0].endsWith('/mpiexec') || self.command[0] == 'mpirun' || self.command[0].endsWith('/mpirun') || self.command[0] == 'mpiexec.hydra' || self.command[0].endsWith('/mpiexec.hydra') || self.command[0] == 'mpiexec.mpich' || self.command[0].endsWith('/mpiexec.mpich') || self.command[0] == 'mpirun.mpich' || self.command[0].endsWith('/mpirun.mpich') || self.command[0] == 'mpiexec.openmpi' || self.command[0].endsWith('/mpiexec.openmpi') || self.command[0] == 'mpirun.openmpi' || self.command[0].endsWith('/mpirun.openmpi') || self.command[0] == 'orterun' || self.command[0].endsWith('/orterun') || self.command[0] == 'prterun' || self.command[0].endsWith('/prterun')))"
                  - fieldPath: .env
                    message: "must not set what Muster sets: MUSTER_HOME, MUSTER_HOSTFILE, MUSTER_SECRET_FILE, MUSTER_TERMINATION_LOG"
                    rule: "!has(self.env) || self.env.all(e, !(e.name in ['MUSTER_HOME', 'MUSTER_HOSTFILE', 'MUSTER_SECRET_FILE', 'MUSTER_TERMINATION_LOG']))"
                  - fieldPath: .template.spec.restartPolicy
                    message: "must be Never: runPolicy.backoffLimit restarts a job as a whole"
                    rule: '!has(self.template) || !has(self.template.spec) || !has(self.template.spec.restartPolicy) || self.template.spec.restartPolicy == ''Never'''
                  - fieldPath: .template.spec.containers
                    message: "a container must be named \"worker\", or else be a sidecar with its own image"
                    rule: "!has(self.template) || !has(self.template.spec) || !has(self.template.spec.containers) || self.template.spec.containers.all(c, c.name == 'worker' || has(c.image))"
                  - fieldPath: .template.spec.containers
                    message: "container \"worker\" must have no command or args: ranks run spec.command"
                    rule: "!has(self.template) || !has(self.template.spec) || !has(self.template.spec.containers) || self.template.spec.containers.all(c, c.name != 'worker' || !((has(c.command) && size(c.command) > 0) || (has(c.args) && size(c.args) > 0)))"
                  - fieldPath: .args
                    reason: FieldValueForbidden
                    message: "cannot change after creation: delete the job and apply it again"
                    rule: "(has(self.args) ? has(oldSelf.args) && self.args == oldSelf.args : !has(oldSelf.args))"
                  - fieldPath: .command
                    reason: FieldValueForbidden
                    message: "cannot change after creation: delete the job and apply it again"
                    rule: "(has(self.command) ? has(oldSelf.command) && self.command == oldSelf.command : !has(oldSelf.command))"
                  - fieldPath: .env
                    reason: FieldValueForbidden
                    message: "cannot change after creation: delete the job and apply it again"
                    rule: "(has(self.env) ? has(oldSelf.env) && self.env == oldSelf.env : !has(oldSelf.env))"
                  - fieldPath: .envFrom
                    reason: FieldValueForbidden
                    message: "cannot change after creation: delete the job and apply it again"
                    rule: "(has(self.envFrom) ? has(oldSelf.envFrom) && self.envFrom == oldSelf.envFrom : !has(oldSelf.envFrom))"
                  - fieldPath: .slotsPerWorker
                    reason: FieldValueForbidden
                    message: "cannot change after creation: delete the job and apply it again"
                    rule: "(has(self.slotsPerWorker) ? has(oldSelf.slotsPerWorker) && self.slotsPerWorker == oldSelf.slotsPerWorker : !has(oldSelf.slotsPerWorker))"
                  - fieldPath: .workers
                    reason: FieldValueForbidden
                    message: "cannot change after creation: delete the job and apply it again"
                    rule: "(has(self.workers) ? has(oldSelf.workers) && self.workers == oldSelf.workers : !has(oldSelf.workers))"
                  - fieldPath: .workingDir
                    reason: FieldValueForbidden
                    message: "cannot change after creation: delete the job and apply it again"
                    rule: "(has(self.workingDir) ? has(oldSelf.workingDir) && self.workingDir == oldSelf.workingDir : !has(oldSelf.workingDir))"
                maxItems: 32
                minItems: 1
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - name
              workerTemplate:
                description: "A pod template that workers start from. Ranks run in its container \"worker\", which is added if it is absent. The spec's image, env, workingDir and resources are laid over that container's."
                properties:
                  metadata:
                    properties:
                      annotations:
                        additionalProperties:
                          type: string
                        type: object
                      labels:
                        additionalProperties:
                          type: string
                        type: object
                    type: object
                  spec:
                    properties:
                      activeDeadlineSeconds:
                        type: integer
                      affinity:
                        properties:
                          nodeAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    preference:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                      type: object
                                    weight:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                properties:
                                  nodeSelectorTerms:
                                    items:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchFields:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                      type: object
                                    type: array
                                type: object
                            type: object
                          podAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                        topologyKey:
                                          type: string
                                      type: object
                                    weight:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  type: object
                                type: array
                            type: object
                          podAntiAffinity:
                            properties:
                              preferredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    podAffinityTerm:
                                      properties:
                                        labelSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        matchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        mismatchLabelKeys:
                                          items:
                                            type: string
                                          type: array
                                        namespaceSelector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        namespaces:
                                          items:
                                            type: string
                                          type: array
                                        topologyKey:
                                          type: string
                                      type: object
                                    weight:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                type: array
                              requiredDuringSchedulingIgnoredDuringExecution:
                                items:
                                  properties:
                                    labelSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    matchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    mismatchLabelKeys:
                                      items:
                                        type: string
                                      type: array
                                    namespaceSelector:
                                      properties:
                                        matchExpressions:
                                          items:
                                            properties:
                                              key:
                                                type: string
                                              operator:
                                                type: string
                                              values:
                                                items:
                                                  type: string
                                                type: array
                                            type: object
                                          type: array
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    namespaces:
                                      items:
                                        type: string
                                      type: array
                                    topologyKey:
                                      type: string
                                  type: object
                                type: array
                            type: object
                        type: object
                      automountServiceAccountToken:
                        type: boolean
                      containers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              type: array
                            command:
                              items:
                                type: string
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                    minLength: 1
                                  value:
                                    type: string
                                  valueFrom:
                                    properties:
                                      configMapKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        type: object
                                      fileKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        type: object
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                          resource:
                                            type: string
                                        type: object
                                      secretKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                    type: object
                                type: object
                                required:
                                - name
                              type: array
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                  prefix:
                                    type: string
                                  secretRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                type: object
                              type: array
                            image:
                              type: string
                            imagePullPolicy:
                              type: string
                            lifecycle:
                              properties:
                                postStart:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                preStop:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                stopSignal:
                                  type: string
                              type: object
                            livenessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            name:
                              type: string
                              minLength: 1
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  hostIP:
                                    type: string
                                  hostPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  name:
                                    type: string
                                  protocol:
                                    type: string
                                type: object
                              type: array
                            readinessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                                requests:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        type: array
                                    type: object
                                type: object
                              type: array
                            securityContext:
                              properties:
                                allowPrivilegeEscalation:
                                  type: boolean
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                capabilities:
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                privileged:
                                  type: boolean
                                procMount:
                                  type: string
                                readOnlyRootFilesystem:
                                  type: boolean
                                runAsGroup:
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  type: integer
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            stdin:
                              type: boolean
                            stdinOnce:
                              type: boolean
                            terminationMessagePath:
                              type: string
                            terminationMessagePolicy:
                              type: string
                            tty:
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                type: object
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  recursiveReadOnly:
                                    type: string
                                  subPath:
                                    type: string
                                  subPathExpr:
                                    type: string
                                type: object
                              type: array
                            workingDir:
                              type: string
                          type: object
                          required:
                          - name
                        type: array
                        maxItems: 64
                      dnsConfig:
                        properties:
                          nameservers:
                            items:
                              type: string
                            type: array
                          options:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              type: object
                            type: array
                          searches:
                            items:
                              type: string
                            type: array
                        type: object
                      dnsPolicy:
                        type: string
                      enableServiceLinks:
                        type: boolean
                      ephemeralContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              type: array
                            command:
                              items:
                                type: string
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                    minLength: 1
                                  value:
                                    type: string
                                  valueFrom:
                                    properties:
                                      configMapKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        type: object
                                      fileKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        type: object
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                          resource:
                                            type: string
                                        type: object
                                      secretKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                    type: object
                                type: object
                                required:
                                - name
                              type: array
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                  prefix:
                                    type: string
                                  secretRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                type: object
                              type: array
                            image:
                              type: string
                            imagePullPolicy:
                              type: string
                            lifecycle:
                              properties:
                                postStart:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                preStop:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                stopSignal:
                                  type: string
                              type: object
                            livenessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            name:
                              type: string
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  hostIP:
                                    type: string
                                  hostPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  name:
                                    type: string
                                  protocol:
                                    type: string
                                type: object
                              type: array
                            readinessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                                requests:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        type: array
                                    type: object
                                type: object
                              type: array
                            securityContext:
                              properties:
                                allowPrivilegeEscalation:
                                  type: boolean
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                capabilities:
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                privileged:
                                  type: boolean
                                procMount:
                                  type: string
                                readOnlyRootFilesystem:
                                  type: boolean
                                runAsGroup:
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  type: integer
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            stdin:
                              type: boolean
                            stdinOnce:
                              type: boolean
                            targetContainerName:
                              type: string
                            terminationMessagePath:
                              type: string
                            terminationMessagePolicy:
                              type: string
                            tty:
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                type: object
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  recursiveReadOnly:
                                    type: string
                                  subPath:
                                    type: string
                                  subPathExpr:
                                    type: string
                                type: object
                              type: array
                            workingDir:
                              type: string
                          type: object
                        type: array
                      hostAliases:
                        items:
                          properties:
                            hostnames:
                              items:
                                type: string
                              type: array
                            ip:
                              type: string
                          type: object
                        type: array
                      hostIPC:
                        type: boolean
                      hostNetwork:
                        type: boolean
                      hostPID:
                        type: boolean
                      hostUsers:
                        type: boolean
                      hostname:
                        type: string
                      hostnameOverride:
                        type: string
                      imagePullSecrets:
                        items:
                          properties:
                            name:
                              type: string
                          type: object
                        type: array
                      initContainers:
                        items:
                          properties:
                            args:
                              items:
                                type: string
                              type: array
                            command:
                              items:
                                type: string
                              type: array
                            env:
                              items:
                                properties:
                                  name:
                                    type: string
                                    minLength: 1
                                  value:
                                    type: string
                                  valueFrom:
                                    properties:
                                      configMapKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        type: object
                                      fileKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          volumeName:
                                            type: string
                                        type: object
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                          resource:
                                            type: string
                                        type: object
                                      secretKeyRef:
                                        properties:
                                          key:
                                            type: string
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                    type: object
                                type: object
                                required:
                                - name
                              type: array
                            envFrom:
                              items:
                                properties:
                                  configMapRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                  prefix:
                                    type: string
                                  secretRef:
                                    properties:
                                      name:
                                        type: string
                                      optional:
                                        type: boolean
                                    type: object
                                type: object
                              type: array
                            image:
                              type: string
                            imagePullPolicy:
                              type: string
                            lifecycle:
                              properties:
                                postStart:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                preStop:
                                  properties:
                                    exec:
                                      properties:
                                        command:
                                          items:
                                            type: string
                                          type: array
                                      type: object
                                    httpGet:
                                      properties:
                                        host:
                                          type: string
                                        httpHeaders:
                                          items:
                                            properties:
                                              name:
                                                type: string
                                              value:
                                                type: string
                                            type: object
                                          type: array
                                        path:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        scheme:
                                          type: string
                                      type: object
                                    sleep:
                                      properties:
                                        seconds:
                                          type: integer
                                      type: object
                                    tcpSocket:
                                      properties:
                                        host:
                                          type: string
                                        port:
                                          anyOf:
                                          - type: integer
                                          - type: string
                                          x-kubernetes-int-or-string: true
                                          minimum: -2147483648
                                          maximum: 2147483647
                                      type: object
                                  type: object
                                stopSignal:
                                  type: string
                              type: object
                            livenessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            name:
                              type: string
                              minLength: 1
                            ports:
                              items:
                                properties:
                                  containerPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  hostIP:
                                    type: string
                                  hostPort:
                                    type: integer
                                    minimum: -2147483648
                                    maximum: 2147483647
                                  name:
                                    type: string
                                  protocol:
                                    type: string
                                type: object
                              type: array
                            readinessProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            resizePolicy:
                              items:
                                properties:
                                  resourceName:
                                    type: string
                                  restartPolicy:
                                    type: string
                                type: object
                              type: array
                            resources:
                              properties:
                                claims:
                                  items:
                                    properties:
                                      name:
                                        type: string
                                      request:
                                        type: string
                                    type: object
                                  type: array
                                limits:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                                requests:
                                  additionalProperties:
                                    anyOf:
                                    - type: integer
                                    - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                  type: object
                              type: object
                            restartPolicy:
                              type: string
                            restartPolicyRules:
                              items:
                                properties:
                                  action:
                                    type: string
                                  exitCodes:
                                    properties:
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: integer
                                          minimum: -2147483648
                                          maximum: 2147483647
                                        type: array
                                    type: object
                                type: object
                              type: array
                            securityContext:
                              properties:
                                allowPrivilegeEscalation:
                                  type: boolean
                                appArmorProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                capabilities:
                                  properties:
                                    add:
                                      items:
                                        type: string
                                      type: array
                                    drop:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                privileged:
                                  type: boolean
                                procMount:
                                  type: string
                                readOnlyRootFilesystem:
                                  type: boolean
                                runAsGroup:
                                  type: integer
                                runAsNonRoot:
                                  type: boolean
                                runAsUser:
                                  type: integer
                                seLinuxOptions:
                                  properties:
                                    level:
                                      type: string
                                    role:
                                      type: string
                                    type:
                                      type: string
                                    user:
                                      type: string
                                  type: object
                                seccompProfile:
                                  properties:
                                    localhostProfile:
                                      type: string
                                    type:
                                      type: string
                                  type: object
                                windowsOptions:
                                  properties:
                                    gmsaCredentialSpec:
                                      type: string
                                    gmsaCredentialSpecName:
                                      type: string
                                    hostProcess:
                                      type: boolean
                                    runAsUserName:
                                      type: string
                                  type: object
                              type: object
                            startupProbe:
                              properties:
                                exec:
                                  properties:
                                    command:
                                      items:
                                        type: string
                                      type: array
                                  type: object
                                failureThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                grpc:
                                  properties:
                                    port:
                                      type: integer
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    service:
                                      type: string
                                  type: object
                                httpGet:
                                  properties:
                                    host:
                                      type: string
                                    httpHeaders:
                                      items:
                                        properties:
                                          name:
                                            type: string
                                          value:
                                            type: string
                                        type: object
                                      type: array
                                    path:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                    scheme:
                                      type: string
                                  type: object
                                initialDelaySeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                periodSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                successThreshold:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                tcpSocket:
                                  properties:
                                    host:
                                      type: string
                                    port:
                                      anyOf:
                                      - type: integer
                                      - type: string
                                      x-kubernetes-int-or-string: true
                                      minimum: -2147483648
                                      maximum: 2147483647
                                  type: object
                                terminationGracePeriodSeconds:
                                  type: integer
                                timeoutSeconds:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                              type: object
                            stdin:
                              type: boolean
                            stdinOnce:
                              type: boolean
                            terminationMessagePath:
                              type: string
                            terminationMessagePolicy:
                              type: string
                            tty:
                              type: boolean
                            volumeDevices:
                              items:
                                properties:
                                  devicePath:
                                    type: string
                                  name:
                                    type: string
                                type: object
                              type: array
                            volumeMounts:
                              items:
                                properties:
                                  mountPath:
                                    type: string
                                  mountPropagation:
                                    type: string
                                  name:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  recursiveReadOnly:
                                    type: string
                                  subPath:
                                    type: string
                                  subPathExpr:
                                    type: string
                                type: object
                              type: array
                            workingDir:
                              type: string
                          type: object
                          required:
                          - name
                        type: array
                      nodeName:
                        type: string
                      nodeSelector:
                        additionalProperties:
                          type: string
                        type: object
                      os:
                        properties:
                          name:
                            type: string
                        type: object
                      overhead:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          x-kubernetes-int-or-string: true
                          pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                        type: object
                      preemptionPolicy:
                        type: string
                      priority:
                        type: integer
                        minimum: -2147483648
                        maximum: 2147483647
                      priorityClassName:
                        type: string
                      readinessGates:
                        items:
                          properties:
                            conditionType:
                              type: string
                          type: object
                        type: array
                      resourceClaims:
                        items:
                          properties:
                            name:
                              type: string
                            resourceClaimName:
                              type: string
                            resourceClaimTemplateName:
                              type: string
                          type: object
                        type: array
                      resources:
                        properties:
                          claims:
                            items:
                              properties:
                                name:
                                  type: string
                                request:
                                  type: string
                              type: object
                            type: array
                          limits:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                            type: object
                          requests:
                            additionalProperties:
                              anyOf:
                              - type: integer
                              - type: string
                              x-kubernetes-int-or-string: true
                              pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                            type: object
                        type: object
                      restartPolicy:
                        type: string
                      runtimeClassName:
                        type: string
                      schedulerName:
                        type: string
                      schedulingGates:
                        items:
                          properties:
                            name:
                              type: string
                          type: object
                        type: array
                      securityContext:
                        properties:
                          appArmorProfile:
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                            type: object
                          fsGroup:
                            type: integer
                          fsGroupChangePolicy:
                            type: string
                          runAsGroup:
                            type: integer
                          runAsNonRoot:
                            type: boolean
                          runAsUser:
                            type: integer
                          seLinuxChangePolicy:
                            type: string
                          seLinuxOptions:
                            properties:
                              level:
                                type: string
                              role:
                                type: string
                              type:
                                type: string
                              user:
                                type: string
                            type: object
                          seccompProfile:
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                            type: object
                          supplementalGroups:
                            items:
                              type: integer
                            type: array
                          supplementalGroupsPolicy:
                            type: string
                          sysctls:
                            items:
                              properties:
                                name:
                                  type: string
                                value:
                                  type: string
                              type: object
                            type: array
                          windowsOptions:
                            properties:
                              gmsaCredentialSpec:
                                type: string
                              gmsaCredentialSpecName:
                                type: string
                              hostProcess:
                                type: boolean
                              runAsUserName:
                                type: string
                            type: object
                        type: object
                      serviceAccount:
                        type: string
                      serviceAccountName:
                        type: string
                      setHostnameAsFQDN:
                        type: boolean
                      shareProcessNamespace:
                        type: boolean
                      subdomain:
                        type: string
                      terminationGracePeriodSeconds:
                        type: integer
                      tolerations:
                        items:
                          properties:
                            effect:
                              type: string
                            key:
                              type: string
                            operator:
                              type: string
                            tolerationSeconds:
                              type: integer
                            value:
                              type: string
                          type: object
                        type: array
                      topologySpreadConstraints:
                        items:
                          properties:
                            labelSelector:
                              properties:
                                matchExpressions:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      operator:
                                        type: string
                                      values:
                                        items:
                                          type: string
                                        type: array
                                    type: object
                                  type: array
                                matchLabels:
                                  additionalProperties:
                                    type: string
                                  type: object
                              type: object
                            matchLabelKeys:
                              items:
                                type: string
                              type: array
                            maxSkew:
                              type: integer
                              minimum: -2147483648
                              maximum: 2147483647
                            minDomains:
                              type: integer
                              minimum: -2147483648
                              maximum: 2147483647
                            nodeAffinityPolicy:
                              type: string
                            nodeTaintsPolicy:
                              type: string
                            topologyKey:
                              type: string
                            whenUnsatisfiable:
                              type: string
                          type: object
                        type: array
                      volumes:
                        items:
                          properties:
                            awsElasticBlockStore:
                              properties:
                                fsType:
                                  type: string
                                partition:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                readOnly:
                                  type: boolean
                                volumeID:
                                  type: string
                              type: object
                            azureDisk:
                              properties:
                                cachingMode:
                                  type: string
                                diskName:
                                  type: string
                                diskURI:
                                  type: string
                                fsType:
                                  type: string
                                kind:
                                  type: string
                                readOnly:
                                  type: boolean
                              type: object
                            azureFile:
                              properties:
                                readOnly:
                                  type: boolean
                                secretName:
                                  type: string
                                shareName:
                                  type: string
                              type: object
                            cephfs:
                              properties:
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretFile:
                                  type: string
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                user:
                                  type: string
                              type: object
                            cinder:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                volumeID:
                                  type: string
                              type: object
                            configMap:
                              properties:
                                defaultMode:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      path:
                                        type: string
                                    type: object
                                  type: array
                                name:
                                  type: string
                                optional:
                                  type: boolean
                              type: object
                            csi:
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  type: string
                                nodePublishSecretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                readOnly:
                                  type: boolean
                                volumeAttributes:
                                  additionalProperties:
                                    type: string
                                  type: object
                              type: object
                            downwardAPI:
                              properties:
                                defaultMode:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                items:
                                  items:
                                    properties:
                                      fieldRef:
                                        properties:
                                          apiVersion:
                                            type: string
                                          fieldPath:
                                            type: string
                                        type: object
                                      mode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      path:
                                        type: string
                                      resourceFieldRef:
                                        properties:
                                          containerName:
                                            type: string
                                          divisor:
                                            anyOf:
                                            - type: integer
                                            - type: string
                                            x-kubernetes-int-or-string: true
                                            pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                          resource:
                                            type: string
                                        type: object
                                    type: object
                                  type: array
                              type: object
                            emptyDir:
                              properties:
                                medium:
                                  type: string
                                sizeLimit:
                                  anyOf:
                                  - type: integer
                                  - type: string
                                  x-kubernetes-int-or-string: true
                                  pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                              type: object
                            ephemeral:
                              properties:
                                volumeClaimTemplate:
                                  properties:
                                    metadata:
                                      properties:
                                        annotations:
                                          additionalProperties:
                                            type: string
                                          type: object
                                        labels:
                                          additionalProperties:
                                            type: string
                                          type: object
                                      type: object
                                    spec:
                                      properties:
                                        accessModes:
                                          items:
                                            type: string
                                          type: array
                                        dataSource:
                                          properties:
                                            apiGroup:
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                          type: object
                                        dataSourceRef:
                                          properties:
                                            apiGroup:
                                              type: string
                                            kind:
                                              type: string
                                            name:
                                              type: string
                                            namespace:
                                              type: string
                                          type: object
                                        resources:
                                          properties:
                                            limits:
                                              additionalProperties:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                              type: object
                                            requests:
                                              additionalProperties:
                                                anyOf:
                                                - type: integer
                                                - type: string
                                                x-kubernetes-int-or-string: true
                                                pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                              type: object
                                          type: object
                                        selector:
                                          properties:
                                            matchExpressions:
                                              items:
                                                properties:
                                                  key:
                                                    type: string
                                                  operator:
                                                    type: string
                                                  values:
                                                    items:
                                                      type: string
                                                    type: array
                                                type: object
                                              type: array
                                            matchLabels:
                                              additionalProperties:
                                                type: string
                                              type: object
                                          type: object
                                        storageClassName:
                                          type: string
                                        volumeAttributesClassName:
                                          type: string
                                        volumeMode:
                                          type: string
                                        volumeName:
                                          type: string
                                      type: object
                                  type: object
                              type: object
                            fc:
                              properties:
                                fsType:
                                  type: string
                                lun:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                readOnly:
                                  type: boolean
                                targetWWNs:
                                  items:
                                    type: string
                                  type: array
                                wwids:
                                  items:
                                    type: string
                                  type: array
                              type: object
                            flexVolume:
                              properties:
                                driver:
                                  type: string
                                fsType:
                                  type: string
                                options:
                                  additionalProperties:
                                    type: string
                                  type: object
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                              type: object
                            flocker:
                              properties:
                                datasetName:
                                  type: string
                                datasetUUID:
                                  type: string
                              type: object
                            gcePersistentDisk:
                              properties:
                                fsType:
                                  type: string
                                partition:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                pdName:
                                  type: string
                                readOnly:
                                  type: boolean
                              type: object
                            gitRepo:
                              properties:
                                directory:
                                  type: string
                                repository:
                                  type: string
                                revision:
                                  type: string
                              type: object
                            glusterfs:
                              properties:
                                endpoints:
                                  type: string
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                              type: object
                            hostPath:
                              properties:
                                path:
                                  type: string
                                type:
                                  type: string
                              type: object
                            image:
                              properties:
                                pullPolicy:
                                  type: string
                                reference:
                                  type: string
                              type: object
                            iscsi:
                              properties:
                                chapAuthDiscovery:
                                  type: boolean
                                chapAuthSession:
                                  type: boolean
                                fsType:
                                  type: string
                                initiatorName:
                                  type: string
                                iqn:
                                  type: string
                                iscsiInterface:
                                  type: string
                                lun:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                portals:
                                  items:
                                    type: string
                                  type: array
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                targetPortal:
                                  type: string
                              type: object
                            name:
                              type: string
                            nfs:
                              properties:
                                path:
                                  type: string
                                readOnly:
                                  type: boolean
                                server:
                                  type: string
                              type: object
                            persistentVolumeClaim:
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  type: boolean
                              type: object
                            photonPersistentDisk:
                              properties:
                                fsType:
                                  type: string
                                pdID:
                                  type: string
                              type: object
                            portworxVolume:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                volumeID:
                                  type: string
                              type: object
                            projected:
                              properties:
                                defaultMode:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                sources:
                                  items:
                                    properties:
                                      clusterTrustBundle:
                                        properties:
                                          labelSelector:
                                            properties:
                                              matchExpressions:
                                                items:
                                                  properties:
                                                    key:
                                                      type: string
                                                    operator:
                                                      type: string
                                                    values:
                                                      items:
                                                        type: string
                                                      type: array
                                                  type: object
                                                type: array
                                              matchLabels:
                                                additionalProperties:
                                                  type: string
                                                type: object
                                            type: object
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                          path:
                                            type: string
                                          signerName:
                                            type: string
                                        type: object
                                      configMap:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  type: integer
                                                  minimum: -2147483648
                                                  maximum: 2147483647
                                                path:
                                                  type: string
                                              type: object
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      downwardAPI:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                fieldRef:
                                                  properties:
                                                    apiVersion:
                                                      type: string
                                                    fieldPath:
                                                      type: string
                                                  type: object
                                                mode:
                                                  type: integer
                                                  minimum: -2147483648
                                                  maximum: 2147483647
                                                path:
                                                  type: string
                                                resourceFieldRef:
                                                  properties:
                                                    containerName:
                                                      type: string
                                                    divisor:
                                                      anyOf:
                                                      - type: integer
                                                      - type: string
                                                      x-kubernetes-int-or-string: true
                                                      pattern: "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]{1,2})?$"
                                                    resource:
                                                      type: string
                                                  type: object
                                              type: object
                                            type: array
                                        type: object
                                      podCertificate:
                                        properties:
                                          certificateChainPath:
                                            type: string
                                          credentialBundlePath:
                                            type: string
                                          keyPath:
                                            type: string
                                          keyType:
                                            type: string
                                          maxExpirationSeconds:
                                            type: integer
                                            minimum: -2147483648
                                            maximum: 2147483647
                                          signerName:
                                            type: string
                                        type: object
                                      secret:
                                        properties:
                                          items:
                                            items:
                                              properties:
                                                key:
                                                  type: string
                                                mode:
                                                  type: integer
                                                  minimum: -2147483648
                                                  maximum: 2147483647
                                                path:
                                                  type: string
                                              type: object
                                            type: array
                                          name:
                                            type: string
                                          optional:
                                            type: boolean
                                        type: object
                                      serviceAccountToken:
                                        properties:
                                          audience:
                                            type: string
                                          expirationSeconds:
                                            type: integer
                                          path:
                                            type: string
                                        type: object
                                    type: object
                                  type: array
                              type: object
                            quobyte:
                              properties:
                                group:
                                  type: string
                                readOnly:
                                  type: boolean
                                registry:
                                  type: string
                                tenant:
                                  type: string
                                user:
                                  type: string
                                volume:
                                  type: string
                              type: object
                            rbd:
                              properties:
                                fsType:
                                  type: string
                                image:
                                  type: string
                                keyring:
                                  type: string
                                monitors:
                                  items:
                                    type: string
                                  type: array
                                pool:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                user:
                                  type: string
                              type: object
                            scaleIO:
                              properties:
                                fsType:
                                  type: string
                                gateway:
                                  type: string
                                protectionDomain:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                sslEnabled:
                                  type: boolean
                                storageMode:
                                  type: string
                                storagePool:
                                  type: string
                                system:
                                  type: string
                                volumeName:
                                  type: string
                              type: object
                            secret:
                              properties:
                                defaultMode:
                                  type: integer
                                  minimum: -2147483648
                                  maximum: 2147483647
                                items:
                                  items:
                                    properties:
                                      key:
                                        type: string
                                      mode:
                                        type: integer
                                        minimum: -2147483648
                                        maximum: 2147483647
                                      path:
                                        type: string
                                    type: object
                                  type: array
                                optional:
                                  type: boolean
                                secretName:
                                  type: string
                              type: object
                            storageos:
                              properties:
                                fsType:
                                  type: string
                                readOnly:
                                  type: boolean
                                secretRef:
                                  properties:
                                    name:
                                      type: string
                                  type: object
                                volumeName:
                                  type: string
                                volumeNamespace:
                                  type: string
                              type: object
                            vsphereVolume:
                              properties:
                                fsType:
                                  type: string
                                storagePolicyID:
                                  type: string
                                storagePolicyName:
                                  type: string
                                volumePath:
                                  type: string
                              type: object
                          type: object
                        type: array
                    type: object
                type: object
              workers:
                description: "The number of worker pods, from 1 to 2000. Required, unless there are workerGroups. With minWorkers it may change."
                maximum: 2000
                minimum: 1
                type: integer
              workingDir:
                description: "The absolute path of the ranks' working directory. Default: the image's."
                pattern: ^/
                type: string
              affinity:
                type: object
                description: "Refused: it belongs in the pod's spec in spec.workerTemplate."
                x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in the pod's spec in spec.workerTemplate
                  rule: "false"
              securityContext:
                type: object
                description: "Refused: it belongs in the pod's spec in spec.workerTemplate."
                x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in the pod's spec in spec.workerTemplate
                  rule: "false"
              serviceAccountName:
                type: string
                description: "Refused: it belongs in the pod's spec in spec.workerTemplate."
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in the pod's spec in spec.workerTemplate
                  rule: "false"
              priorityClassName:
                type: string
                description: "Refused: it belongs in the pod's spec in spec.workerTemplate."
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in the pod's spec in spec.workerTemplate
                  rule: "false"
              runtimeClassName:
                type: string
                description: "Refused: it belongs in the pod's spec in spec.workerTemplate."
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in the pod's spec in spec.workerTemplate
                  rule: "false"
              schedulerName:
                type: string
                description: "Refused: it belongs in the pod's spec in spec.workerTemplate."
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in the pod's spec in spec.workerTemplate
                  rule: "false"
              hostNetwork:
                type: boolean
                description: "Refused: it belongs in the pod's spec in spec.workerTemplate."
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in the pod's spec in spec.workerTemplate
                  rule: "false"
              volumeMounts:
                type: array
                description: "Refused: it belongs in the container \"worker\" of spec.workerTemplate."
                items:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in the container "worker" of spec.workerTemplate
                  rule: "false"
              template:
                type: object
                description: "Refused: it belongs in spec.workerTemplate or spec.launcherTemplate."
                x-kubernetes-preserve-unknown-fields: true
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in spec.workerTemplate or spec.launcherTemplate
                  rule: "false"
              backoffLimit:
                type: integer
                description: "Refused: it belongs in spec.runPolicy."
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in spec.runPolicy
                  rule: "false"
              activeDeadlineSeconds:
                type: integer
                description: "Refused: it belongs in spec.runPolicy."
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in spec.runPolicy
                  rule: "false"
              suspend:
                type: boolean
                description: "Refused: it belongs in spec.runPolicy."
                x-kubernetes-validations:
                - reason: FieldValueForbidden
                  message: belongs in spec.runPolicy
                  rule: "false"
            type: object
            x-kubernetes-validations:
            - fieldPath: .command
              message: must start with the name of a program
              rule: "!has(self.command) || size(self.command) == 0 || self.command[0] != ''"
            - fieldPath: .command
              message: "is required, unless the launcher or every group has a command"
              rule: "has(self.command) || (has(self.launcherTemplate) && has(self.launcherTemplate.spec) && has(self.launcherTemplate.spec.containers) && self.launcherTemplate.spec.containers.exists(c, c.name == 'launcher' && has(c.command) && size(c.command) > 0)) || (has(self.workerGroups) && self.workerGroups.all(g, has(g.command)))"
            - fieldPath: .args
              message: "needs spec.command: an image's ENTRYPOINT is not run, and another command has its own args"
              rule: has(self.command) || !has(self.args) || size(self.args) == 0
            - fieldPath: .workerGroups
              message: "can have no command or args if the launcher has a command, or spec.command is mpirun or mpiexec, since that says what the ranks run"
              rule: "!has(self.workerGroups) || self.workerGroups.all(g, !has(g.command) && !has(g.args)) || !((has(self.launcherTemplate) && has(self.launcherTemplate.spec) && has(self.launcherTemplate.spec.containers) && self.launcherTemplate.spec.containers.exists(c, c.name == 'launcher' && has(c.command) && size(c.command) > 0)) || (has(self.command) && size(self.command) > 0 && (self.command[0] == 'mpiexec' || self.command[0].endsWith('/mpiexec') || self.command[0] == 'mpirun' || self.command[0].endsWith('/mpirun') || self.command[0] == 'mpiexec.hydra' || self.command[0].endsWith('/mpiexec.hydra') || self.command[0] == 'mpiexec.mpich' || self.command[0].endsWith('/mpiexec.mpich') || self.command[0] == 'mpirun.mpich' || self.command[0].endsWith('/mpirun.mpich') || self.command[0] == 'mpiexec.openmpi' || self.command[0].endsWith('/mpiexec.openmpi') || self.command[0] == 'mpirun.openmpi' || self.command[0].endsWith('/mpirun.openmpi') || self.command[0] == 'orterun' || self.command[0].endsWith('/orterun') || self.command[0] == 'prterun' || self.command[0].endsWith('/prterun'))))"
            - fieldPath: .workers
              message: "is required, unless there are workerGroups"
              rule: has(self.workers) || has(self.workerGroups)
            - fieldPath: .workers
              message: "cannot be set with workerGroups, each of which has its own"
              rule: '!has(self.workers) || !has(self.workerGroups)'
            - fieldPath: .minWorkers
              message: "cannot be set with workerGroups, whose sizes are fixed"
              rule: '!has(self.minWorkers) || !has(self.workerGroups)'
            - fieldPath: .minWorkers
              message: must be at most spec.workers
              rule: '!has(self.minWorkers) || !has(self.workers) || self.minWorkers <= self.workers'
            - fieldPath: .slotsPerWorker
              message: times workers must be at most 65536 ranks
              rule: self.?workers.orValue(0) * self.slotsPerWorker <= 65536
            - fieldPath: .workerGroups
              message: must have at most 2000 workers in all
              rule: "(has(self.workerGroups) ? self.workerGroups.map(g, g.workers).sum() : self.?workers.orValue(0)) <= 2000"
            - fieldPath: .workerGroups
              message: must have at most 65536 ranks in all
              rule: "!has(self.workerGroups) || self.workerGroups.map(g, g.workers * g.?slotsPerWorker.orValue(self.slotsPerWorker)).sum() <= 65536"
            - fieldPath: .runPolicy.schedulingPolicy.minAvailable
              message: "must be at most workers + 1, the number of pods"
              rule: "self.?runPolicy.?schedulingPolicy.?minAvailable.orValue(1) <= (has(self.workerGroups) ? self.workerGroups.map(g, g.workers).sum() : self.?workers.orValue(0)) + 1"
            - fieldPath: .env
              message: "must not set what Muster sets: MUSTER_HOME, MUSTER_HOSTFILE, MUSTER_SECRET_FILE, MUSTER_TERMINATION_LOG"
              rule: "!has(self.env) || self.env.all(e, !(e.name in ['MUSTER_HOME', 'MUSTER_HOSTFILE', 'MUSTER_SECRET_FILE', 'MUSTER_TERMINATION_LOG']))"
            - fieldPath: .volumes
              message: must each have a mountPath of their own
              rule: "!has(self.volumes) || self.volumes.all(v, self.volumes.exists_one(w, w.mountPath == v.mountPath))"
            - fieldPath: .volumes
              message: "must not be mounted over or in /opt/muster, /etc/muster or /etc/mpi"
              rule: "!has(self.volumes) || self.volumes.all(v, !v.mountPath.matches('^/+(opt|etc)?/*$|^/+(opt/+muster|etc/+muster|etc/+mpi)(/|$)'))"
            - fieldPath: .workerTemplate.spec.restartPolicy
              message: "must be Never: runPolicy.backoffLimit restarts a job as a whole"
              rule: '!has(self.workerTemplate) || !has(self.workerTemplate.spec) || !has(self.workerTemplate.spec.restartPolicy) || self.workerTemplate.spec.restartPolicy == ''Never'''
            - fieldPath: .workerTemplate.spec.containers
              message: "a container must be named \"worker\", or else be a sidecar with its own image"
              rule: "!has(self.workerTemplate) || !has(self.workerTemplate.spec) || !has(self.workerTemplate.spec.containers) || self.workerTemplate.spec.containers.all(c, c.name == 'worker' || has(c.image))"
            - fieldPath: .workerTemplate.spec.containers
              message: "container \"worker\" must have no command or args: ranks run spec.command"
              rule: "!has(self.workerTemplate) || !has(self.workerTemplate.spec) || !has(self.workerTemplate.spec.containers) || self.workerTemplate.spec.containers.all(c, c.name != 'worker' || !((has(c.command) && size(c.command) > 0) || (has(c.args) && size(c.args) > 0)))"
            - fieldPath: .launcherTemplate.spec.restartPolicy
              message: "must be Never: runPolicy.backoffLimit restarts a job as a whole"
              rule: '!has(self.launcherTemplate) || !has(self.launcherTemplate.spec) || !has(self.launcherTemplate.spec.restartPolicy) || self.launcherTemplate.spec.restartPolicy == ''Never'''
            - fieldPath: .launcherTemplate.spec.containers
              message: "a container must be named \"launcher\", or else be a sidecar with its own image"
              rule: "!has(self.launcherTemplate) || !has(self.launcherTemplate.spec) || !has(self.launcherTemplate.spec.containers) || self.launcherTemplate.spec.containers.all(c, c.name == 'launcher' || has(c.image))"
            - fieldPath: .launcherTemplate.spec.containers
              message: container "launcher" must have a command if it has args
              rule: "!has(self.launcherTemplate) || !has(self.launcherTemplate.spec) || !has(self.launcherTemplate.spec.containers) || self.launcherTemplate.spec.containers.all(c, c.name != 'launcher' || (has(c.command) && size(c.command) > 0) || !(has(c.args) && size(c.args) > 0))"
            - fieldPath: .network
              message: an attachment needs mode SRIOV
              rule: '!(has(self.network) && has(dyn(self.network).attachment) && has(self.network.mode) && !(has(self.network.mode) && self.network.mode == ''SRIOV''))'
            - fieldPath: .network
              message: "mode SRIOV needs an attachment, or the annotation k8s.v1.cni.cncf.io/networks in the worker template"
              rule: "!(has(self.network) && (has(self.network.mode) && self.network.mode == 'SRIOV') && !has(dyn(self.network).attachment) && !(self.?workerTemplate.?metadata.?annotations[?'k8s.v1.cni.cncf.io/networks'].orValue('') != '') && !(has(self.workerGroups) && self.workerGroups.all(g, g.?template.?metadata.?annotations[?'k8s.v1.cni.cncf.io/networks'].orValue('') != '')))"
            - fieldPath: .network
              message: workers whose template sets hostNetwork can have no attachment
              rule: "!(has(self.network) && ((has(self.network.mode) && self.network.mode == 'SRIOV') || has(dyn(self.network).attachment)) && (self.?workerTemplate.?spec.?hostNetwork.orValue(false) || has(self.workerGroups) && self.workerGroups.exists(g, g.?template.?spec.?hostNetwork.orValue(false))))"
            - fieldPath: .args
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.args) ? has(oldSelf.args) && self.args == oldSelf.args : !has(oldSelf.args))"
            - fieldPath: .command
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.command) ? has(oldSelf.command) && self.command == oldSelf.command : !has(oldSelf.command))"
            - fieldPath: .env
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.env) ? has(oldSelf.env) && self.env == oldSelf.env : !has(oldSelf.env))"
            - fieldPath: .envFrom
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.envFrom) ? has(oldSelf.envFrom) && self.envFrom == oldSelf.envFrom : !has(oldSelf.envFrom))"
            - fieldPath: .library
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.library) ? has(oldSelf.library) && self.library == oldSelf.library : !has(oldSelf.library))"
            - fieldPath: .minWorkers
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.minWorkers) ? has(oldSelf.minWorkers) && self.minWorkers == oldSelf.minWorkers : !has(oldSelf.minWorkers))"
            - fieldPath: .network
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.network) ? has(oldSelf.network) && self.network == oldSelf.network : !has(oldSelf.network))"
            - fieldPath: .runPolicy.managedBy
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(!has(self.runPolicy) || !has(self.runPolicy.managedBy) || self.runPolicy.managedBy == 'muster.dev/operator') ? (!has(oldSelf.runPolicy) || !has(oldSelf.runPolicy.managedBy) || oldSelf.runPolicy.managedBy == 'muster.dev/operator') : !(!has(oldSelf.runPolicy) || !has(oldSelf.runPolicy.managedBy) || oldSelf.runPolicy.managedBy == 'muster.dev/operator') && self.runPolicy.managedBy == oldSelf.runPolicy.managedBy"
            - fieldPath: .runPolicy.restartStrategy
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: (self.?runPolicy.?restartStrategy.orValue('') == 'InPlace') == (oldSelf.?runPolicy.?restartStrategy.orValue('') == 'InPlace')
            - fieldPath: .slotsPerWorker
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.slotsPerWorker) ? has(oldSelf.slotsPerWorker) && self.slotsPerWorker == oldSelf.slotsPerWorker : !has(oldSelf.slotsPerWorker))"
            - fieldPath: .volumes
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.volumes) ? has(oldSelf.volumes) && self.volumes == oldSelf.volumes : !has(oldSelf.volumes))"
            - fieldPath: .workerGroups
              reason: FieldValueForbidden
              message: "cannot change in number, name or order after creation: delete the job and apply it again"
              rule: "has(self.workerGroups) ? has(oldSelf.workerGroups) && self.workerGroups.map(g, g.name) == oldSelf.workerGroups.map(g, g.name) : !has(oldSelf.workerGroups)"
            - fieldPath: .workers
              reason: FieldValueForbidden
              message: cannot change unless the job has minWorkers
              rule: "has(oldSelf.minWorkers) || (has(self.workers) ? has(oldSelf.workers) && self.workers == oldSelf.workers : !has(oldSelf.workers))"
            - fieldPath: .workingDir
              reason: FieldValueForbidden
              message: "cannot change after creation: delete the job and apply it again"
              rule: "(has(self.workingDir) ? has(oldSelf.workingDir) && self.workingDir == oldSelf.workingDir : !has(oldSelf.workingDir))"
          status:
            description: What the operator last saw of the job.
            properties:
              attempt:
                description: "The number of the latest attempt, from 1. Each restart or resumption begins one."
                type: integer
                minimum: -2147483648
                maximum: 2147483647
              completionTime:
                description: "When the job succeeded or failed, in RFC 3339 form."
                type: string
              conditions:
                description: "Created: all pods of this attempt were created. Running: the launcher and all workers run; while False, it says why not. Restarting: an attempt has ended and another will follow. Scaled: a job with minWorkers has all of its workers; while False, it says why not. Suspended: runPolicy.suspend is in force. Stalled: ranks have long waited in MPI, with nothing moving, or the job has failed. Reconciling: it is neither suspended nor finished. Succeeded and Failed are final."
                items:
                  properties:
                    lastTransitionTime:
                      description: "When the status last changed, in RFC 3339 form."
                      type: string
                    message:
                      description: "The same, for people."
                      type: string
                    reason:
                      description: "Why the condition has this status, in one word."
                      type: string
                    status:
                      description: True or False.
                      type: string
                    type:
                      description: "Created, Running, Scaled, Stalled, Restarting, Suspended, Succeeded, Failed or Reconciling."
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys:
                - type
              fabrics:
                description: The fabrics on which the latest attempt's ranks have sent messages.
                items:
                  enum:
                  - shm
                  - tcp
                  - verbs
                  type: string
                type: array
              failure:
                description: "Why the job failed, or why the last attempt did. Absent once the job succeeds."
                properties:
                  exitCode:
                    description: "The exit code of the rank or container: 128 plus the number of a fatal signal."
                    type: integer
                    minimum: -2147483648
                    maximum: 2147483647
                  message:
                    description: "What happened, and what to change."
                    type: string
                  node:
                    description: The node that the pod was on.
                    type: string
                  pod:
                    description: The pod in which it happened.
                    type: string
                  rank:
                    description: "The rank that failed first, if it is known."
                    type: integer
                    minimum: -2147483648
                    maximum: 2147483647
                  reason:
                    description: "The cause in one word, such as RankFailed or OOMKilled."
                    type: string
                required:
                - message
                - reason
                type: object
              lastOutput:
                description: The end of the launcher's log when that attempt failed. It outlives the pods.
                type: string
              observedGeneration:
                description: The metadata.generation that this status describes; -1 at first.
                type: integer
              phase:
                description: "The conditions in one word: Pending, Running, Restarting, Suspended, Succeeded or Failed."
                enum:
                - Failed
                - Pending
                - Restarting
                - Running
                - Succeeded
                - Suspended
                type: string
              restartState:
                description: What the next restart depends on. Absent if Muster 0.1.0 started the job.
                properties:
                  failuresInARow:
                    description: "How many attempts have failed since one last ran for a minute, that one included."
                    type: integer
                    minimum: -2147483648
                    maximum: 2147483647
                  notBefore:
                    description: "The earliest time for the next attempt, in RFC 3339 form."
                    type: string
                  podsAttempt:
                    description: The attempt that created the pods in which the job restarts in place. They have it as their label muster.dev/attempt. Absent if the next attempt gets new pods.
                    type: integer
                    minimum: -2147483648
                    maximum: 2147483647
                type: object
              restarts:
                description: How many restarts have been spent of runPolicy.backoffLimit.
                type: integer
                minimum: -2147483648
                maximum: 2147483647
              runtimeImage:
                description: The image that supplies Muster's runtime. A job keeps the one that it started with.
                type: string
              selector:
                description: "The label selector of the workers, for the scale subresource."
                type: string
              slotsPerWorker:
                description: "Of a job with workerGroups, each group's slotsPerWorker, between commas."
                type: string
              startTime:
                description: "When the job was started or last resumed, in RFC 3339 form."
                type: string
              startedAttempt:
                description: "The latest attempt whose ranks were let start. Until that is the present one, a pending job can be corrected."
                type: integer
                minimum: -2147483648
                maximum: 2147483647
              templateDigest:
                description: "A digest of what the attempt's pods are made from, which shows a correction."
                type: string
              warnings:
                description: "The latest attempt's first warning of each reason, such as a fallback to tcp."
                items:
                  properties:
                    message:
                      description: "What happened, and what to change."
                      type: string
                    reason:
                      description: The cause in one word.
                      type: string
                  required:
                  - message
                  - reason
                  type: object
                type: array
              workers:
                description: "The number of workers in all groups. Of an elastic job, how many it runs on."
                type: integer
                minimum: -2147483648
                maximum: 2147483647
            type: object
            default:
              observedGeneration: -1
          metadata:
            type: object
            properties:
              name:
                type: string
                maxLength: 51
        required:
        - spec
        type: object
        description: "An MPI job: worker pods in which ranks run, and a launcher pod whose log is their output. Its name may have 51 characters."
        x-kubernetes-validations:
        - fieldPath: .spec.image
          reason: FieldValueForbidden
          message: "cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || (has(self.spec.image) ? has(oldSelf.spec.image) && self.spec.image == oldSelf.spec.image : !has(oldSelf.spec.image))"
        - fieldPath: .spec.imagePullPolicy
          reason: FieldValueForbidden
          message: "cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || (has(self.spec.imagePullPolicy) ? has(oldSelf.spec.imagePullPolicy) && self.spec.imagePullPolicy == oldSelf.spec.imagePullPolicy : !has(oldSelf.spec.imagePullPolicy))"
        - fieldPath: .spec.imagePullSecrets
          reason: FieldValueForbidden
          message: "cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || (has(self.spec.imagePullSecrets) ? has(oldSelf.spec.imagePullSecrets) && self.spec.imagePullSecrets == oldSelf.spec.imagePullSecrets : !has(oldSelf.spec.imagePullSecrets))"
        - fieldPath: .spec.launcherTemplate
          reason: FieldValueForbidden
          message: "cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || (has(self.spec.launcherTemplate) ? has(oldSelf.spec.launcherTemplate) && self.spec.launcherTemplate == oldSelf.spec.launcherTemplate : !has(oldSelf.spec.launcherTemplate))"
        - fieldPath: .spec.nodeSelector
          reason: FieldValueForbidden
          message: "cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || (has(self.spec.nodeSelector) ? has(oldSelf.spec.nodeSelector) && self.spec.nodeSelector == oldSelf.spec.nodeSelector : !has(oldSelf.spec.nodeSelector))"
        - fieldPath: .spec.resources
          reason: FieldValueForbidden
          message: "cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || (has(self.spec.resources) ? has(oldSelf.spec.resources) && self.spec.resources == oldSelf.spec.resources : !has(oldSelf.spec.resources))"
        - fieldPath: .spec.tolerations
          reason: FieldValueForbidden
          message: "cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || (has(self.spec.tolerations) ? has(oldSelf.spec.tolerations) && self.spec.tolerations == oldSelf.spec.tolerations : !has(oldSelf.spec.tolerations))"
        - fieldPath: .spec.workerGroups
          reason: FieldValueForbidden
          message: "a group's image cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || !has(self.spec.workerGroups) || !has(oldSelf.spec.workerGroups) || self.spec.workerGroups.map(g, g.?image) == oldSelf.spec.workerGroups.map(g, g.?image)"
        - fieldPath: .spec.workerGroups
          reason: FieldValueForbidden
          message: "a group's imagePullPolicy cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || !has(self.spec.workerGroups) || !has(oldSelf.spec.workerGroups) || self.spec.workerGroups.map(g, g.?imagePullPolicy) == oldSelf.spec.workerGroups.map(g, g.?imagePullPolicy)"
        - fieldPath: .spec.workerGroups
          reason: FieldValueForbidden
          message: "a group's imagePullSecrets cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || !has(self.spec.workerGroups) || !has(oldSelf.spec.workerGroups) || self.spec.workerGroups.map(g, g.?imagePullSecrets) == oldSelf.spec.workerGroups.map(g, g.?imagePullSecrets)"
        - fieldPath: .spec.workerGroups
          reason: FieldValueForbidden
          message: "a group's nodeSelector cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || !has(self.spec.workerGroups) || !has(oldSelf.spec.workerGroups) || self.spec.workerGroups.map(g, g.?nodeSelector) == oldSelf.spec.workerGroups.map(g, g.?nodeSelector)"
        - fieldPath: .spec.workerGroups
          reason: FieldValueForbidden
          message: "a group's resources cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || !has(self.spec.workerGroups) || !has(oldSelf.spec.workerGroups) || self.spec.workerGroups.map(g, g.?resources) == oldSelf.spec.workerGroups.map(g, g.?resources)"
        - fieldPath: .spec.workerGroups
          reason: FieldValueForbidden
          message: "a group's template cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || !has(self.spec.workerGroups) || !has(oldSelf.spec.workerGroups) || self.spec.workerGroups.map(g, g.?template) == oldSelf.spec.workerGroups.map(g, g.?template)"
        - fieldPath: .spec.workerGroups
          reason: FieldValueForbidden
          message: "a group's tolerations cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || !has(self.spec.workerGroups) || !has(oldSelf.spec.workerGroups) || self.spec.workerGroups.map(g, g.?tolerations) == oldSelf.spec.workerGroups.map(g, g.?tolerations)"
        - fieldPath: .spec.workerTemplate
          reason: FieldValueForbidden
          message: "cannot change once the job has started, unless runPolicy.suspend is already true"
          rule: "oldSelf.spec.?runPolicy.?suspend.orValue(false) || oldSelf.?status.?phase.orValue('') == 'Suspended' || (oldSelf.?status.?phase.orValue('Pending') == 'Pending' && oldSelf.?status.?startedAttempt.orValue(-1) != oldSelf.?status.?attempt.orValue(0)) || (has(self.spec.workerTemplate) ? has(oldSelf.spec.workerTemplate) && self.spec.workerTemplate == oldSelf.spec.workerTemplate : !has(oldSelf.spec.workerTemplate))"
    served: true
    storage: true
    subresources:
      status: {}
      scale:
        specReplicasPath: .spec.workers
        statusReplicasPath: .status.workers
        labelSelectorPath: .status.selector
    additionalPrinterColumns:
    - name: Phase
      type: string
      jsonPath: .status.phase
    - name: Reason
      type: string
      jsonPath: ".status.conditions[?(@.type==\"Running\")].reason"
    - name: Workers
      type: integer
      jsonPath: "..['spec','status'].workers"
    - name: Slots
      type: string
      jsonPath: "..['status','spec'].slotsPerWorker"
    - name: Fabrics
      type: string
      jsonPath: .status.fabrics
    - name: Restarts
      type: integer
      jsonPath: .status.restarts
    - name: Age
      type: date
      jsonPath: .metadata.creationTimestamp
    - name: Message
      type: string
      jsonPath: ".status.conditions[?(@.type==\"Running\")].message"
      priority: 1
