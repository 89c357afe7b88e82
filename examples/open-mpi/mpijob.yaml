# The image needs only the program and its Open MPI. It needs no sshd and no Java:
#
#   FROM debian:bookworm-slim
#   RUN apt-get update && apt-get install -y python3-mpi4py
apiVersion: muster.dev/v1
kind: MPIJob
metadata:
  name: open-mpi
spec:
  image: example.com/open-mpi:1
  command:
    - python3
    - -c
    - |
      from mpi4py import MPI
      world = MPI.COMM_WORLD
      host = world.Split_type(MPI.COMM_TYPE_SHARED)
      total = world.allreduce(world.rank)
      if world.rank == 0:
          print(f"{MPI.get_vendor()[0]}: {world.size} ranks, {host.size} on this worker, sum {total}")
  workers: 2
  slotsPerWorker: 2
  resources:
    requests: {cpu: 100m, memory: 256Mi}
