# A sweep of many jobs: one MPIJob for each number of dimensions.
#   for n in 2 3 4 5; do sed "s/PARAMETER/$n/" template.yaml | kubectl apply -f -; done
apiVersion: muster.dev/v1
kind: MPIJob
metadata:
  name: ball-PARAMETER
  labels: {sweep: ball}
spec:
  command: [java, -cp, $(MUSTER_HOME)/examples/examples.jar, Ball, "PARAMETER"]
  workers: 2
  resources:
    requests: {cpu: 100m, memory: 256Mi}
