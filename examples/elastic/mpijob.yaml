# Runs for ten minutes on as many of its workers as fit. Change its size with:  kubectl scale mj/elastic --replicas=2
apiVersion: muster.dev/v1
kind: MPIJob
metadata:
  name: elastic
spec:
  workers: 3
  minWorkers: 1
  command:
    - sh
    - -c
    - |
      trap 'echo "rank $RANK saves its work"; exit 0' TERM
      echo "attempt $MUSTER_ATTEMPT: rank $RANK of $WORLD_SIZE"
      sleep 600 & wait
  resources:
    requests: {cpu: 100m, memory: 128Mi}
  runPolicy:
    restartStrategy: InPlace
