# The image has PyTorch and the program, and needs no MPI:
#
#   FROM python:3.12-slim
#   RUN pip install torch numpy
#   WORKDIR /app
#   COPY train.py .
#
# For GPUs, add "limits: {nvidia.com/gpu: 2}" to the resources: one for each slot.
apiVersion: muster.dev/v1
kind: MPIJob
metadata:
  name: train
spec:
  image: example.com/train:1
  command: [python, train.py]
  workers: 2
  slotsPerWorker: 2
  resources:
    requests: {cpu: 100m, memory: 1Gi}
