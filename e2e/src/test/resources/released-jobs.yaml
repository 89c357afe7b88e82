# Jobs as the last release took them. UpgradeIT applies them before the upgrade. Do not add newer fields.
# The rank 0 of "running", "retried" and "scripted" waits until the test creates /tmp/go.
apiVersion: muster.dev/v1
kind: MPIJob
metadata: {name: finished}
spec:
  command: [sh, -c, exit 3]
  workers: 1
  resources: {requests: {cpu: 100m}}
  env: [{name: MUSTER_CONNECT_TIMEOUT, value: "120"}]
---
apiVersion: muster.dev/v1
kind: MPIJob
metadata: {name: running}
spec:
  command:
    - sh
    - -c
    - |
      until [ $PMI_RANK != 0 -o -e /tmp/go ]; do sleep 0.2; done
      exec java -cp $MUSTER_HOME/lib/mpi.jar:$MUSTER_HOME/examples/pi.jar --enable-native-access=ALL-UNNAMED Pi
  workers: 2
  resources: {requests: {cpu: 100m}}
  env: [{name: MUSTER_CONNECT_TIMEOUT, value: "120"}]
---
apiVersion: muster.dev/v1
kind: MPIJob
metadata: {name: retried}
spec:
  image: localhost/py-mpich:1
  command:
    - sh
    - -c
    - |
      [ $MUSTER_ATTEMPT = 1 ] || exec python -c 'from mpi4py import MPI; print("sum", MPI.COMM_WORLD.allreduce(1))'
      until [ $PMI_RANK != 0 -o -e /tmp/go ]; do sleep 0.2; done
      exit $((PMI_RANK == 0))
  workers: 2
  resources: {requests: {cpu: 100m}}
  env: [{name: MUSTER_CONNECT_TIMEOUT, value: "120"}]
  runPolicy: {backoffLimit: 1}
---
apiVersion: muster.dev/v1
kind: MPIJob
metadata: {name: scripted}
spec:
  command: [unused]
  workers: 1
  resources: {requests: {cpu: 100m}}
  env: [{name: MUSTER_CONNECT_TIMEOUT, value: "120"}]
  launcherTemplate:
    spec:
      containers:
        - name: launcher
          command: [sh, -c, "mpiexec sh -c 'until [ -e /tmp/go ]; do sleep 0.2; done' && echo after"]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
data: {FROM_MAP: map}
---
apiVersion: muster.dev/v1
kind: MPIJob
metadata: {name: suspended}
spec:
  command:
    - sh
    - -c
    - echo "$PMI_RANK/$PMI_SIZE $HOSTNAME $PWD $A $B $FROM_MAP $MUSTER_FABRICS $MUSTER_GRACE_PERIOD $(id -u) $*"
    - sh
    - $(A)
    - ":"
    - $(MUSTER_HOME)
  workers: 2
  slotsPerWorker: 2
  workingDir: /usr
  library: Own
  env:
    - {name: A, value: spec}
    - {name: B, value: $(T)-$(A)}
    - {name: MUSTER_CONNECT_TIMEOUT, value: "120"}
  resources: {requests: {cpu: 100m}}
  network: {mode: Pod, fabrics: [shm, tcp]}
  runPolicy: {suspend: true, activeDeadlineSeconds: 3600, cleanPodPolicy: None}
  workerTemplate:
    metadata: {labels: {team: ocean}}
    spec:
      terminationGracePeriodSeconds: 7
      securityContext: {runAsUser: 1234}
      containers:
        - name: worker
          workingDir: /etc
          env: [{name: A, value: template}, {name: T, value: t}]
          envFrom: [{configMapRef: {name: settings}}]
          resources: {requests: {cpu: 50m}, limits: {memory: 512Mi}}
