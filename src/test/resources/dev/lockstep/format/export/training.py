"""Uses the exported modules by_*.py on three of four ranks, as an application would."""

import copy
import glob
import importlib
import os

import torch
import torch.distributed as dist
from torch.nn.parallel import DistributedDataParallel

import by_allreduce


def check_modules(rank: int) -> None:
    dist.init_process_group("gloo", f"file://{os.getcwd()}/three", world_size=3, rank=rank)
    modules = [importlib.import_module(name[:-3]) for name in sorted(glob.glob("by_*.py"))]
    for module in modules:
        for count in (1, 1009):
            assert module.check(count), (module.__name__, count)
    print(f"checked {len(modules)} modules", flush=True)
    dist.destroy_process_group()


def check_operations(rank: int, group: dist.ProcessGroup) -> None:
    for op in (dist.ReduceOp.SUM, dist.ReduceOp.PRODUCT, dist.ReduceOp.MIN, dist.ReduceOp.MAX):
        expected = torch.arange(35.0).view(5, 7) % (rank + 2)
        transposed = expected.clone().t()
        dist.all_reduce(expected, op, group)
        by_allreduce.allreduce(transposed, op=op, group=group)
        assert torch.equal(transposed.t(), expected), op
    mean = torch.tensor(float(rank))
    by_allreduce.allreduce(mean, op=dist.ReduceOp.AVG, group=group)
    assert mean.item() == 2
    truncated = torch.tensor([rank * rank, -rank * rank])
    by_allreduce.allreduce(truncated, op=dist.ReduceOp.AVG, group=group)
    assert truncated.tolist() == [4, -4]
    by_allreduce.allreduce(torch.empty(0), group=group)


def check_training(rank: int, group: dist.ProcessGroup) -> None:
    torch.manual_seed(rank)
    model = torch.nn.Sequential(torch.nn.Linear(7, 11), torch.nn.Tanh(), torch.nn.Linear(11, 1))
    plain, hooked = (DistributedDataParallel(copy.deepcopy(model), process_group=group) for _ in range(2))
    hooked.register_comm_hook(group, by_allreduce.ddp_hook)
    for batch in torch.randn(3, 4, 7):
        for replica in (plain, hooked):
            replica(batch).square().sum().backward()
        torch.testing.assert_close([p.grad for p in hooked.parameters()], [p.grad for p in plain.parameters()])
    print("trained alike", flush=True)


def run(rank: int) -> None:
    dist.init_process_group("gloo", f"file://{os.getcwd()}/four", world_size=4, rank=rank)
    group = dist.new_group([1, 2, 3])
    if rank > 0:
        check_operations(rank, group)
        check_training(rank, group)
    dist.barrier()
    dist.destroy_process_group()


if __name__ == "__main__":
    torch.multiprocessing.start_processes(check_modules, nprocs=3, start_method="fork")
    torch.multiprocessing.start_processes(run, nprocs=4, start_method="fork")
