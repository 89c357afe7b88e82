# With no cluster:  muster run mpijob.yaml
# On a cluster:     kubectl apply -f mpijob.yaml
apiVersion: muster.dev/v1
kind: MPIJob
metadata:
  name: coupled
spec:
  command: [java, -cp, $(MUSTER_HOME)/examples/examples.jar, Coupled]
  resources:
    requests: {cpu: 100m, memory: 256Mi}
  workerGroups:
    - name: ocean
      workers: 1
      slotsPerWorker: 2
      args: [ocean, "10"]
      resources:
        requests: {memory: 512Mi}
    - name: air
      workers: 1
      args: [air, "25"]
