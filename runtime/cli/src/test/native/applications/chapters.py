"""Uses one feature of each chapter of the standard through mpi4py, and prints what every rank got."""
import numpy
from mpi4py import MPI

world = MPI.COMM_WORLD
rank, size = world.rank, world.size
left, right = (rank - 1) % size, (rank + 1) % size


def pickles():
    return world.sendrecv({'from': rank, 'text': 'x' * 300000}, right, source=left)['from']


def float16():
    total = numpy.full(3, rank + 0.25, numpy.float16)
    world.Allreduce(MPI.IN_PLACE, total)
    return total.tolist()


def session():
    own = MPI.Session.Init()
    group = own.Create_group('mpi://WORLD')
    comm = MPI.Intracomm.Create_from_group(group, 'chapters')
    total = comm.allreduce(rank)
    comm.Free()
    group.Free()
    own.Finalize()
    return total


def persistent_collective():
    given, total = numpy.zeros(1), numpy.zeros(1)
    request = world.Scan_init(given, total)
    totals = []
    for step in range(3):
        given[0] = rank * step
        request.Start()
        request.Wait()
        totals.append(total.item())
    request.Free()
    return totals


def partitioned():
    sent, received = numpy.arange(8) + 10 * rank, numpy.zeros(8, int)
    send, receive = world.Psend_init(sent, 4, right, 7), world.Precv_init(received, 2, left, 7)
    MPI.Prequest.Startall([send, receive])
    send.Pready_list([2, 0, 3, 1])
    MPI.Request.Waitall([send, receive])
    send.Free()
    receive.Free()
    return received.tolist()


def intercommunicator():
    half = world.Split(rank % 2)
    pair = half.Create_intercomm(0, world, 1 - rank % 2).Split(rank // 2)
    return pair.sendrecv(rank, 0)


def window():
    counter = MPI.Win.Allocate(8, 8, comm=world)
    own = numpy.frombuffer(counter.tomemory(), int)
    own[0] = 0
    counter.Fence()
    for target in range(rank, size):
        counter.Accumulate(numpy.array([rank + 1]), target)
    counter.Fence()
    total = own.item()
    counter.Free()
    return total


def external32():
    packed = bytearray(8)
    MPI.INT.Pack_external('external32', numpy.array([rank, -2], numpy.intc), packed, 0)
    return packed.hex()


def file():
    column = MPI.DOUBLE.Create_subarray([50, size], [50, 1], [0, rank]).Commit()
    stored = MPI.File.Open(world, 'answer.doubles', MPI.MODE_CREATE | MPI.MODE_WRONLY)
    stored.Set_view(0, MPI.DOUBLE, column)
    stored.Write_all(numpy.arange(50.0) * (rank + 1))
    position = stored.Get_position()
    stored.Close()
    return position


for feature in (pickles, float16, session, persistent_collective, partitioned, intercommunicator, window, external32, file):
    answers = world.gather(feature())
    if rank == 0:
        print(feature.__name__, answers)
