"""Ranks of mpi4py that have children, or of which one fails. The argument says which."""
import multiprocessing
import os
import subprocess
import sys
import time


def world():
    from mpi4py import MPI

    return f"{MPI.COMM_WORLD.rank}/{MPI.COMM_WORLD.size}"


def in_pool(method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply(world)


def barrier():
    from mpi4py import MPI

    try:
        MPI.COMM_WORLD.Barrier()
    except MPI.Exception as error:
        return str(error)


def misuse_alone():
    """The server starts MPI as it imports mpi4py, and then forks the worker."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["mpi4py.MPI"])
    world()
    with context.Pool(1) as pool:
        print(pool.apply(world), pool.apply(barrier))


def children():
    has_children = os.environ["PMI_RANK"] == "1"
    if has_children:
        print("before", in_pool("fork"), in_pool("spawn"))
    from mpi4py import MPI

    # Python's own collectives make attributes, which mpi4py deletes when a process exits.
    MPI.COMM_WORLD.allreduce(1)
    if has_children:
        program = subprocess.check_output([sys.executable, __file__, "world"], text=True)
        print("after", in_pool("fork"), in_pool("spawn"), program.strip())
        if os.fork() == 0:
            sys.exit(0)
        assert os.wait()[1] == 0
    print("sum", MPI.COMM_WORLD.allreduce(1))


def fail(how):
    from mpi4py import MPI

    if MPI.COMM_WORLD.rank == 1:
        raise ValueError("bad input")
    if how == "barrier":
        MPI.COMM_WORLD.Barrier()
    # The library cannot know that this rank waits for the other.
    while not MPI.COMM_WORLD.iprobe():
        time.sleep(0.05)


if __name__ == "__main__":
    if sys.argv[1] == "children":
        children()
    elif sys.argv[1] == "forkserver":
        misuse_alone()
    elif sys.argv[1] == "world":
        print(world())
    else:
        fail(sys.argv[1])
