# The first attempt crashes at step 600. The second runs in the same pods, so it finds the checkpoint of step 500 in /tmp.
# A checkpoint that must outlast the loss of a pod belongs on a volume, as in restart.yaml.
apiVersion: muster.dev/v1
kind: MPIJob
metadata:
  name: heat-in-place
spec:
  command: [java, -cp, $(MUSTER_HOME)/examples/examples.jar, Heat, /tmp/heat, "600"]
  workers: 2
  resources:
    requests: {cpu: 100m, memory: 256Mi}
  runPolicy:
    backoffLimit: 2
    restartStrategy: InPlace
