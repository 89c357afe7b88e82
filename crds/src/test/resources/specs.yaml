# Specs that offline validation (ValidationTest) and a real API server (AdmissionIT) must judge
# alike. Each "spec" is laid over {command: [app], workers: 2}. "refused" is the field to be named.
- spec: {}
- spec: {workers: 2000}
- spec: {workers: 64, slotsPerWorker: 1024}
- spec: {workers: 2.0, image: null, env: [], command: [app, ""]}
- spec: {network: {mode: Pod, fabrics: [shm, tcp], interface: ib0.8001}, runPolicy: {backoffLimit: 0}}
- spec: {network: {mode: Host, device: {resource: rdma/hca}, fabrics: [shm, verbs], interface: "ib0,ib1"}}
- spec: {network: {mode: SRIOV, attachment: roce, device: {resource: nvidia.com/mlnx_rdma, count: 2}}}
- spec: {network: {attachment: [rail-0, fabric/rail-1]}}
- spec: {network: {mode: SRIOV}, workerTemplate: {metadata: {annotations: {k8s.v1.cni.cncf.io/networks: roce}}}}
- spec: {runPolicy: {activeDeadlineSeconds: 1, ttlSecondsAfterFinished: 0, cleanPodPolicy: None, suspend: true}}
- spec: {runPolicy: {managedBy: kueue.x-k8s.io/multikueue}}
- spec: {resources: {limits: {cpu: 2, memory: 1.5Gi}, requests: {cpu: 500m}}, workingDir: /data}
- spec: {workerTemplate: {spec: {containers: [{name: worker, livenessProbe: {tcpSocket: {port: named}}}]}}}
- spec: {env: [{name: A}, {name: B, valueFrom: {secretKeyRef: {name: s, key: k}}}]}
- spec: {library: Muster}
- spec: {workerTemplate: {}, launcherTemplate: {metadata: {labels: {a: b}}}}
- spec: {workerTemplate: {spec: {restartPolicy: Never, containers: [{name: worker, args: []}, {name: side, image: i}]}}}
- spec: {launcherTemplate: {spec: {containers: [{name: launcher, command: [sh], args: [-c, "true"]}]}}}
- spec: {workerTemplate: {spec: {securityContext: {runAsUser: 4000000000}}}}
- name: a23456789.123456789-123456789-123456789-123456789-1

- {refused: metadata.name, name: a23456789-123456789-123456789-123456789-123456789-12}
- {refused: metadata.name, name: Upper}
- {refused: spec.command, spec: {command: null}}
- {refused: spec.command, spec: {command: []}}
- {refused: spec.command, spec: {command: [""]}}
- {refused: spec.command, spec: {command: java -jar app.jar}}
- {refused: "spec.command[1]", spec: {command: [sleep, 5]}}
- {refused: "spec.command[1]", spec: {command: [sleep, null]}}
- {refused: spec.workers, spec: {workers: null}}
- {refused: spec.workers, spec: {workers: 0}}
- {refused: spec.workers, spec: {workers: 2001}}
- {refused: spec.workers, spec: {workers: "2"}}
- {refused: spec.workers, spec: {workers: 1.5}}
- {refused: spec.worker, spec: {worker: 2}}
- {refused: spec.slotsPerWorker, spec: {slotsPerWorker: 0}}
- {refused: spec.slotsPerWorker, spec: {slotsPerWorker: 1025}}
- {refused: spec.slotsPerWorker, spec: {workers: 65, slotsPerWorker: 1024}}
- {refused: spec.library, spec: {library: Intel}}
- {refused: spec.image, spec: {image: ""}}
- {refused: spec.image, spec: {image: "app:1\n"}}
- {refused: spec.workingDir, spec: {workingDir: data}}
- {refused: "spec.env[0].name", spec: {env: [{value: a}]}}
- {refused: "spec.env[0].name", spec: {env: [{name: ""}]}}
- {refused: "spec.env[0].value", spec: {env: [{name: A, value: 1}]}}
- {refused: spec.env, spec: {env: [{name: MUSTER_HOSTFILE, value: /x}]}}
- {refused: spec.resources.limits.memory, spec: {resources: {limits: {memory: 1GB}}}}
- {refused: spec.resources.limits.cpu, spec: {resources: {limits: {cpu: 0.5}}}}
- {refused: spec.network.mode, spec: {network: {mode: pod}}}
- {refused: spec.network, spec: {network: {mode: SRIOV}}}
- {refused: spec.network, spec: {network: {mode: Host, attachment: roce}}}
- {refused: spec.network, spec: {network: {attachment: [roce]}, workerTemplate: {spec: {hostNetwork: true}}}}
- {refused: spec.network.attachment, spec: {network: {attachment: "a,b"}}}
- {refused: spec.network.attachment, spec: {network: {attachment: []}}}
- {refused: spec.network.attachment, spec: {network: {attachment: 7}}}
- {refused: spec.network.attachment, spec: {network: {attachment: true}}}
- {refused: spec.network.attachment, spec: {network: {attachment: {name: roce}}}}
- {refused: "spec.network.attachment[1]", spec: {network: {attachment: [a, [b]]}}}
- {refused: "spec.network.attachment[0]", spec: {network: {attachment: [null]}}}
- {refused: "spec.network.attachment[0]", spec: {network: {attachment: [../a]}}}
- {refused: spec.network.device.resource, spec: {network: {device: {count: 1}}}}
- {refused: spec.network.device.resource, spec: {network: {device: {resource: cpu}}}}
- {refused: spec.network.device.count, spec: {network: {device: {resource: rdma/hca, count: 0}}}}
- {refused: "spec.network.fabrics[1]", spec: {network: {fabrics: [shm, ofi]}}}
- {refused: spec.network.fabrics, spec: {network: {fabrics: []}}}
- {refused: spec.network.interface, spec: {network: {interface: eth 0}}}
- {refused: spec.runPolicy.backoffLimit, spec: {runPolicy: {backoffLimit: -1}}}
- {refused: spec.runPolicy.backoffLimit, spec: {runPolicy: {backoffLimit: 3000000000}}}
- {refused: spec.runPolicy.activeDeadlineSeconds, spec: {runPolicy: {activeDeadlineSeconds: 0}}}
- {refused: spec.runPolicy.ttlSecondsAfterFinished, spec: {runPolicy: {ttlSecondsAfterFinished: -1}}}
- {refused: spec.runPolicy.cleanPodPolicy, spec: {runPolicy: {cleanPodPolicy: Some}}}
- {refused: spec.runPolicy.suspend, spec: {runPolicy: {suspend: "true"}}}
- {refused: spec.runPolicy.managedBy, spec: {runPolicy: {managedBy: kueue}}}
- {refused: spec.workerTemplate.metadata.name, spec: {workerTemplate: {metadata: {name: mine}}}}
- {refused: spec.workerTemplate.spec.nodeselector, spec: {workerTemplate: {spec: {nodeselector: {a: b}}}}}
- {refused: spec.workerTemplate.spec.priority, spec: {workerTemplate: {spec: {priority: 3000000000}}}}
- refused: spec.workerTemplate.spec.containers[0].livenessProbe.tcpSocket.port
  spec: {workerTemplate: {spec: {containers: [{name: worker, livenessProbe: {tcpSocket: {port: 3000000000}}}]}}}
- {refused: spec.workerTemplate.spec.restartPolicy, spec: {workerTemplate: {spec: {restartPolicy: Always}}}}
- {refused: spec.launcherTemplate.spec.restartPolicy, spec: {launcherTemplate: {spec: {restartPolicy: OnFailure}}}}
- {refused: "spec.workerTemplate.spec.containers[0].name", spec: {workerTemplate: {spec: {containers: [{image: i}]}}}}
- {refused: spec.workerTemplate.spec.containers, spec: {workerTemplate: {spec: {containers: [{name: mpi-worker}]}}}}
- {refused: spec.launcherTemplate.spec.containers, spec: {launcherTemplate: {spec: {containers: [{name: worker}]}}}}
- {refused: spec.workerTemplate.spec.containers, spec: {workerTemplate: {spec: {containers: [{name: worker, command: [sshd]}]}}}}
- {refused: spec.workerTemplate.spec.containers, spec: {workerTemplate: {spec: {containers: [{name: worker, args: [-v]}]}}}}
- {refused: spec.launcherTemplate.spec.containers, spec: {launcherTemplate: {spec: {containers: [{name: launcher, args: [-v]}]}}}}
- spec:
    volumes: [{claimName: a.b, mountPath: /opt/data, subPath: x, readOnly: true}, {claimName: a.b, mountPath: /etc/mpich}]
    runPolicy: {schedulingPolicy: {minAvailable: 3, queue: q, minResources: {cpu: 2}, priorityClass: p, scheduleTimeoutSeconds: 0}}
- {refused: spec.runPolicy.schedulingPolicy.minAvailable, spec: {runPolicy: {schedulingPolicy: {minAvailable: 4}}}}
- {refused: "spec.volumes[0].mountPath", spec: {volumes: [{claimName: a, mountPath: data}]}}
- {refused: "spec.volumes[0].claimName", spec: {volumes: [{mountPath: /data}]}}
- {refused: spec.volumes, spec: {volumes: [{claimName: a, mountPath: /data}, {claimName: b, mountPath: /data}]}}
- {refused: spec.volumes, spec: {volumes: [{claimName: a, mountPath: /opt/}]}}
- {refused: spec.volumes, spec: {volumes: [{claimName: a, mountPath: /etc/mpi/x}]}}
# What a job runs.
- spec: {command: [mpirun, -np, "2"], args: [app]}
- spec: {command: null, launcherTemplate: {spec: {containers: [{name: launcher, command: [./steps]}]}}}
- {refused: spec.command, spec: {command: null, launcherTemplate: {spec: {containers: [{name: side, image: i, command: [a]}]}}}}
- {refused: spec.args, spec: {command: null, args: [a], launcherTemplate: {spec: {containers: [{name: launcher, command: [a]}]}}}}
# The short fields, and fields that belong elsewhere.
- spec: {envFrom: [{secretRef: {name: s}}], nodeSelector: {a: b}, tolerations: [{operator: Exists}], imagePullSecrets: [{name: s}], imagePullPolicy: Never}
- {refused: spec.imagePullPolicy, spec: {imagePullPolicy: never}}
- {refused: spec.affinity, spec: {affinity: {nodeAffinity: {}}}}
- {refused: spec.serviceAccountName, spec: {serviceAccountName: a}}
- {refused: spec.volumeMounts, spec: {volumeMounts: [{name: a, mountPath: /a}]}}
- {refused: spec.backoffLimit, spec: {backoffLimit: 1}}
# Elastic jobs and restarts.
- spec: {minWorkers: 2, runPolicy: {restartStrategy: InPlace}}
- {refused: spec.minWorkers, spec: {minWorkers: 3}}
- {refused: spec.minWorkers, spec: {minWorkers: 0}}
- {refused: spec.runPolicy.restartStrategy, spec: {runPolicy: {restartStrategy: Inplace}}}
- spec:
    runPolicy:
      podFailurePolicy:
        rules:
          - {action: Ignore, onPodConditions: [{type: DisruptionTarget}, {type: DisruptionTarget, status: "True"}]}
          - {action: FailJob, onExitCodes: {operator: NotIn, values: [0, 255]}}
          - {action: Count, onReasons: [OOMKilled]}
- {refused: "spec.runPolicy.podFailurePolicy.rules[0]", spec: {runPolicy: {podFailurePolicy: {rules: [{action: Ignore}]}}}}
- refused: spec.runPolicy.podFailurePolicy.rules[0]
  spec: {runPolicy: {podFailurePolicy: {rules: [{action: Ignore, onReasons: [A], onExitCodes: {operator: In, values: [1]}}]}}}
- refused: spec.runPolicy.podFailurePolicy.rules[0].action
  spec: {runPolicy: {podFailurePolicy: {rules: [{action: FailIndex, onReasons: [A]}]}}}
- refused: spec.runPolicy.podFailurePolicy.rules[0].onExitCodes.values
  spec: {runPolicy: {podFailurePolicy: {rules: [{action: Ignore, onExitCodes: {operator: In, values: [0]}}]}}}
- refused: spec.runPolicy.podFailurePolicy.rules[0].onExitCodes.values
  spec: {runPolicy: {podFailurePolicy: {rules: [{action: Ignore, onExitCodes: {operator: NotIn, values: [256]}}]}}}
- refused: spec.runPolicy.podFailurePolicy.rules[0].onPodConditions[0].type
  spec: {runPolicy: {podFailurePolicy: {rules: [{action: Ignore, onPodConditions: [{type: Ready}]}]}}}
# Groups.
- spec:
    workers: null
    workerGroups:
      - {name: ocean, workers: 4, slotsPerWorker: 16}
      - {name: air, workers: 2, command: [./air], image: example.com/air:1, env: [], resources: {}, template: {}}
    runPolicy: {schedulingPolicy: {minAvailable: 7}}
- spec: {workers: null, command: null, workerGroups: [{name: a, workers: 1, command: [a]}]}
- spec: {workers: null, network: {mode: SRIOV}, workerGroups: [{name: a, workers: 1, template: {metadata: {annotations: {k8s.v1.cni.cncf.io/networks: roce}}}}]}
- {refused: spec.workers, spec: {workerGroups: [{name: a, workers: 1}]}}
- {refused: spec.minWorkers, spec: {workers: null, minWorkers: 1, workerGroups: [{name: a, workers: 1}]}}
- {refused: spec.command, spec: {workers: null, command: null, workerGroups: [{name: a, workers: 1, command: [a]}, {name: b, workers: 1}]}}
- {refused: spec.workerGroups, spec: {workers: null, workerGroups: []}}
- {refused: spec.workerGroups, spec: {workers: null, workerGroups: [{name: a, workers: 2000}, {name: b, workers: 1}]}}
- {refused: spec.workerGroups, spec: {workers: null, slotsPerWorker: 1024, workerGroups: [{name: a, workers: 64}, {name: b, workers: 1, slotsPerWorker: 1}]}}
- {refused: spec.workerGroups, spec: {workers: null, command: [/bin/mpiexec, a], workerGroups: [{name: a, workers: 1, args: [a]}]}}
- refused: spec.workerGroups
  spec: {workers: null, workerGroups: [{name: a, workers: 1, command: [a]}], launcherTemplate: {spec: {containers: [{name: launcher, command: [a]}]}}}
- {refused: "spec.workerGroups[1]", spec: {workers: null, workerGroups: [{name: a, workers: 1}, {name: a, workers: 1}]}}
- {refused: "spec.workerGroups[0].name", spec: {workers: null, workerGroups: [{name: Air, workers: 1}]}}
- {refused: "spec.workerGroups[0].workers", spec: {workers: null, workerGroups: [{name: a}]}}
- {refused: "spec.workerGroups[0].command", spec: {workers: null, workerGroups: [{name: a, workers: 1, command: [""]}]}}
- {refused: "spec.workerGroups[0].command", spec: {workers: null, workerGroups: [{name: a, workers: 1, command: [/usr/bin/mpirun, a]}]}}
- {refused: "spec.workerGroups[0].env", spec: {workers: null, workerGroups: [{name: a, workers: 1, env: [{name: MUSTER_HOME}]}]}}
- {refused: "spec.workerGroups[0].affinity", spec: {workers: null, workerGroups: [{name: a, workers: 1, affinity: {}}]}}
- refused: spec.workerGroups[1].template.spec.containers
  spec: {workers: null, workerGroups: [{name: a, workers: 1}, {name: b, workers: 1, template: {spec: {containers: [{name: b}]}}}]}
- refused: spec.network
  spec: {workers: null, network: {attachment: roce}, workerGroups: [{name: a, workers: 1, template: {spec: {hostNetwork: true}}}]}
- refused: spec.runPolicy.schedulingPolicy.minAvailable
  spec: {workers: null, workerGroups: [{name: a, workers: 1}, {name: b, workers: 1}], runPolicy: {schedulingPolicy: {minAvailable: 4}}}
