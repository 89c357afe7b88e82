# A sweep in one job: each worker runs its share of the parameters, one run at a time.
# With no cluster:  muster run mpijob.yaml
# On a cluster:     kubectl apply -f mpijob.yaml
apiVersion: muster.dev/v1
kind: MPIJob
metadata:
  name: sweep
spec:
  workers: 2
  slotsPerWorker: 2
  resources:
    requests: {cpu: 100m, memory: 256Mi}
  launcherTemplate:
    spec:
      containers:
        - name: launcher
          resources:
            requests: {cpu: 100m, memory: 256Mi}   # each mpiexec that runs at once is a process here
          command: [sh, -c]
          args:
            - |
              # Runs the given parameters in turn on one worker.
              on() {
                worker=$1; shift
                for dimensions; do
                  mpiexec -n 2 -hosts "$worker" -prepend-pattern '%h: ' \
                    java -cp "$MUSTER_HOME/examples/examples.jar" Ball "$dimensions" || return
                done
              }
              on sweep-worker-0 2 4 & first=$!
              on sweep-worker-1 3 5 & second=$!
              # A bare "wait" would hide a failure.
              code=0
              wait $first || code=$?
              wait $second || code=$?
              exit $code
