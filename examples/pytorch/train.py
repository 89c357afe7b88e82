"""Fits a linear model with DistributedDataParallel, on GPUs if there are any."""

import os

import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel

device = torch.device("cpu")
if torch.cuda.is_available():
    device = torch.device("cuda", int(os.environ["LOCAL_RANK"]))
    torch.cuda.set_device(device)
dist.init_process_group("nccl" if device.type == "cuda" else "gloo")
rank, size = dist.get_rank(), dist.get_world_size()

# Each rank's data show only one of the weights, so no rank could learn them all by itself.
weights = torch.arange(1.0, size + 1, device=device)
inputs = torch.zeros(32, size, device=device)
inputs[:, rank] = torch.linspace(-1, 1, 32)
targets = inputs @ weights

model = DistributedDataParallel(torch.nn.Linear(size, 1, bias=False).to(device))
optimizer = torch.optim.SGD(model.parameters(), lr=size / 2)
for _ in range(50):
    optimizer.zero_grad()
    torch.nn.functional.mse_loss(model(inputs).squeeze(1), targets).backward()
    optimizer.step()

learned = model.module.weight.detach().squeeze(0)
torch.testing.assert_close(learned, weights, atol=1e-3, rtol=1e-4)
if rank == 0:
    print(f"{size} ranks learned {[round(weight) for weight in learned.tolist()]}")
dist.barrier()
dist.destroy_process_group()
