# A job of several steps: two calls of mpiexec, with serial work before and between them.
# With no cluster:  muster run mpijob.yaml
# On a cluster:     kubectl apply -f mpijob.yaml
apiVersion: muster.dev/v1
kind: MPIJob
metadata:
  name: steps
spec:
  workers: 2
  slotsPerWorker: 2
  resources:
    requests: {cpu: 100m, memory: 256Mi}
  launcherTemplate:
    spec:
      containers:
        - name: launcher
          command: [sh, -ec]
          args:
            - |
              programs=$MUSTER_HOME/examples/examples.jar
              echo "Step 1: check the workers with a short run, one rank on each."
              result=$(mpiexec -ppn 1 java -cp "$programs" Pi)
              echo "Step 2: look at its result, in the launcher: $result"
              echo "$result" | grep -q 3.14159
              echo "Step 3: solve, on every slot."
              mpiexec java -cp "$programs" ConjugateGradient
