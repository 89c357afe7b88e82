! Checks what a Fortran binding translates, on 2 ranks. With -DF08 it uses mpi_f08, and otherwise mpi.
! It compiles with Muster's modules, and with MPICH's if given -DMPICH. -DMPI40 leaves out what MPICH 4.0's modules lack.
#ifdef F08
#define BINDING mpi_f08
#define HANDLE(kind) type(kind)
#define DECLARE_STATUS(name) type(MPI_Status) :: name
#define FIELD(status, name) status%name
#else
#define BINDING mpi
#define HANDLE(kind) integer
#define DECLARE_STATUS(name) integer :: name(MPI_STATUS_SIZE)
#define FIELD(status, name) status(name)
#endif
#define CHECK(fact) call check(fact, __LINE__)
#define WORLD MPI_COMM_WORLD
#define INT MPI_INTEGER
#define AINT integer(kind=MPI_ADDRESS_KIND)

module checking
  use BINDING
  use, intrinsic :: iso_c_binding
  implicit none
  integer :: rank, other, e, checks = 0, handled = 0, deleted = 0
  ! MPICH's own library gets some of the checks wrong, so those are made only on Muster's.
  logical :: on_muster
contains
  subroutine check(fact, line)
    logical :: fact
    integer :: line
    checks = checks + 1
    if (fact) return
    print '(2(a,i0))', 'bindings.F90:', line, ': wrong on rank ', rank
    call MPI_Abort(WORLD, 3, e)
  end subroutine

  subroutine add_twice(in, inout, count, datatype)
    type(c_ptr), value :: in, inout
    integer :: count
    HANDLE(MPI_Datatype) :: datatype
    integer, pointer :: a(:), b(:)
    CHECK(datatype == INT)
    call c_f_pointer(in, a, [count])
    call c_f_pointer(inout, b, [count])
    b = 2 * a + b
  end subroutine

  subroutine add_twice_c(in, inout, count, datatype)
    type(c_ptr), value :: in, inout
    integer(kind=MPI_COUNT_KIND) :: count
    HANDLE(MPI_Datatype) :: datatype
    CHECK(count < 100)
    call add_twice(in, inout, int(count), datatype)
  end subroutine

  subroutine note_error(comm, code)
    HANDLE(MPI_Comm) :: comm
    integer :: code
    CHECK(comm == MPI_COMM_SELF)
    call MPI_Error_class(code, handled, e)
  end subroutine

  subroutine note_deletion(comm, key, value, state, ierror)
    HANDLE(MPI_Comm) :: comm
    integer :: key, ierror
    AINT :: value, state
    deleted = deleted + int(value + state)
    ierror = MPI_SUCCESS
  end subroutine

  subroutine query(state, status, ierror)
    AINT :: state
    DECLARE_STATUS(status)
    integer :: ierror
    FIELD(status, MPI_TAG) = int(state)
    call MPI_Status_set_elements(status, INT, 3, ierror)
    call MPI_Status_set_cancelled(status, .false., ierror)
  end subroutine

  subroutine release(state, ierror)
    AINT :: state
    integer :: ierror
    state = -state
    ierror = MPI_SUCCESS
  end subroutine

  subroutine cancel(state, complete, ierror)
    AINT :: state
    logical :: complete
    integer :: ierror
    if (.not. complete) state = state + 1
    ierror = MPI_SUCCESS
  end subroutine

  subroutine file_extent(datatype, extent, state, ierror)
    HANDLE(MPI_Datatype) :: datatype
    AINT :: extent, state
    integer :: ierror
    extent = 4
    ierror = MPI_SUCCESS
  end subroutine

  subroutine add_state(userbuf, datatype, count, filebuf, position, state, ierror)
    type(c_ptr), value :: userbuf, filebuf
    HANDLE(MPI_Datatype) :: datatype
    integer :: count, ierror
    integer(kind=MPI_OFFSET_KIND) :: position
    AINT :: state
    integer, pointer :: user(:), file(:)
    call c_f_pointer(userbuf, user, [position + count])
    call c_f_pointer(filebuf, file, [count])
    file = user(position + 1:) + int(state)
    ierror = MPI_SUCCESS
  end subroutine
end module

program bindings
  use checking
  implicit none
  character(len=MPI_MAX_LIBRARY_VERSION_STRING) :: version
  integer :: length

  call MPI_Init(e)
  call MPI_Comm_rank(WORLD, rank, e)
  other = 1 - rank
  call MPI_Get_library_version(version, length, e)
  on_muster = version(1:6) == 'Muster'
  call special_values()
  call strings()
  call sizes()
  call callbacks()
  call indices()
  call persistent_requests()
  call sessions()
  if (on_muster) call spawn_arguments()
  if (on_muster) call data_representation()
#ifdef F08
  call handles()
  call large_counts()
  if (MPI_SUBARRAYS_SUPPORTED) call sections()
  if (MPI_SUBARRAYS_SUPPORTED .and. on_muster) call sections_in_every_call()
#endif
  if (rank == 0) print '(2a,i0,a)', trim(version(1:6)), ' passed ', checks, ' checks'
  call MPI_Finalize(e)
contains
  subroutine special_values()
    integer, volatile :: values(2)
    integer :: sources, targets, bytes
    logical :: weighted
    AINT :: address(1)
    HANDLE(MPI_Datatype) :: absolute
    HANDLE(MPI_Comm) :: graph
    type(c_ptr) :: memory
    integer, pointer :: numbers(:)
    values = [rank + 1, 10]
    call MPI_Allreduce(MPI_IN_PLACE, values, 2, INT, MPI_SUM, WORLD, e)
    CHECK(all(values == [3, 20]))

    values = [0, rank + 5]
    call MPI_Get_address(values(2), address(1), e)
    call MPI_Type_create_hindexed(1, [1], address, INT, absolute, e)
    call MPI_Type_commit(absolute, e)
    call MPI_Sendrecv(MPI_BOTTOM, 1, absolute, other, 7, values, 1, INT, other, 7, WORLD, MPI_STATUS_IGNORE, e)
    CHECK(values(1) == other + 5 .and. FIELD(MPI_STATUS_IGNORE, MPI_TAG) /= 7)
    CHECK(MPI_Aint_diff(MPI_Aint_add(address(1), 4_MPI_ADDRESS_KIND), address(1)) == 4 .and. MPI_Wtime() >= 0)
    call MPI_Type_free(absolute, e)

    call MPI_Dist_graph_create_adjacent(WORLD, 1, [other], MPI_UNWEIGHTED, 1, [other], MPI_UNWEIGHTED, MPI_INFO_NULL, .false., graph, e)
    call MPI_Dist_graph_neighbors_count(graph, sources, targets, weighted, e)
    CHECK(sources == 1 .and. .not. weighted)
    call MPI_Comm_free(graph, e)

#if defined F08 || !defined MPI40
    call MPI_Alloc_mem(400_MPI_ADDRESS_KIND, MPI_INFO_NULL, memory, e)
    call c_f_pointer(memory, numbers, [100])
    numbers = 1
    call MPI_Free_mem(numbers, e)
    CHECK(e == MPI_SUCCESS)
#endif
#if defined F08 && !defined MPI40
    if (.not. on_muster) return
    call MPI_Buffer_attach(MPI_BUFFER_AUTOMATIC, 0)
    call MPI_Bsend(rank, 1, INT, other, 0, WORLD)
    call MPI_Recv(values, 1, INT, other, 0, WORLD, MPI_STATUS_IGNORE)
    call MPI_Buffer_detach(memory, bytes)
    CHECK(values(1) == other)
#endif
  end subroutine

  subroutine strings()
    HANDLE(MPI_Info) :: info
    character(len=8) :: value
    integer :: room
    logical :: found
    call MPI_Info_create(info, e)
    call MPI_Info_set(info, ' key ', 'value  ', e)
    value = '????????'
    room = 0
    call MPI_Info_get_string(info, 'key', room, value, found, e)
    CHECK(found .and. room == 5)
    call MPI_Info_get_string(info, 'key', room, value, found, e)
    CHECK(found .and. room == 5 .and. value == 'value')
    room = 3
    call MPI_Info_get_string(info, 'key', room, value, found, e)
    CHECK(room == 5 .and. value == 'val')
    call MPI_Info_get_string(info, 'absent', room, value, found, e)
    CHECK(.not. found .and. room == 5 .and. value == 'val')
    call MPI_Info_free(info, e)
#ifndef MPI40
    if (.not. on_muster) return
    call MPI_Info_create_env(info, e)
    CHECK(e == MPI_SUCCESS .and. info /= MPI_INFO_NULL)
#endif
  end subroutine

  subroutine sizes()
    integer(kind=2) :: short
    double precision :: doubles(3)
    complex :: pair
    character :: letter
    integer :: bytes(4)
    call MPI_Sizeof(short, bytes(1), e)
    call MPI_Sizeof(doubles, bytes(2), e)
    call MPI_Sizeof(pair, bytes(3), e)
    call MPI_Sizeof(letter, bytes(4), e)
    CHECK(all(bytes == [2, 8, 8, 1]))
  end subroutine

  subroutine callbacks()
    HANDLE(MPI_Op) :: op
    HANDLE(MPI_Errhandler) :: handler
    HANDLE(MPI_Comm) :: first, second
    HANDLE(MPI_Request) :: request
    DECLARE_STATUS(status)
    AINT, volatile :: state
    AINT :: value
    integer :: total, key, count
    logical :: found
    call MPI_Op_create(add_twice, .false., op, e)
    call MPI_Allreduce(rank + 3, total, 1, INT, op, WORLD, e)
    CHECK(total == 10)

    call MPI_Comm_create_errhandler(note_error, handler, e)
    call MPI_Comm_set_errhandler(MPI_COMM_SELF, handler, e)
    call MPI_Comm_call_errhandler(MPI_COMM_SELF, MPI_ERR_RANK, e)
    CHECK(handled == MPI_ERR_RANK)

    state = 100
    call MPI_Comm_create_keyval(MPI_COMM_DUP_FN, note_deletion, key, state, e)
    call MPI_Comm_dup(MPI_COMM_SELF, first, e)
    call MPI_Comm_set_attr(first, key, 7_MPI_ADDRESS_KIND, e)
    call MPI_Comm_dup(first, second, e)
    call MPI_Comm_get_attr(second, key, value, found, e)
    CHECK(found .and. value == 7)
    call MPI_Comm_free(first, e)
    call MPI_Comm_free(second, e)
    CHECK(deleted == 214)

    state = 40
    call MPI_Grequest_start(query, release, cancel, state, request, e)
    call MPI_Cancel(request, e)
    call MPI_Grequest_complete(request, e)
    call MPI_Wait(request, status, e)
    call MPI_Get_count(status, INT, count, e)
    CHECK(FIELD(status, MPI_TAG) == 41 .and. count == 3 .and. state == -41)
  end subroutine

  subroutine indices()
    HANDLE(MPI_Request) :: requests(3)
    DECLARE_STATUS(status)
    integer, asynchronous :: received
    integer :: index, count, found(3)
    logical :: done
    requests = MPI_REQUEST_NULL
    call MPI_Irecv(received, 1, INT, other, 1, WORLD, requests(3), e)
    call MPI_Send(rank, 1, INT, other, 1, WORLD, e)
#ifndef MPI40
    done = .false.
    do while (.not. done)
      call MPI_Request_get_status_any(3, requests, index, done, status, e)
    end do
    CHECK(index == 3)
#endif
    call MPI_Waitsome(3, requests, count, found, MPI_STATUSES_IGNORE, e)
    CHECK(count == 1 .and. found(1) == 3 .and. received == other)
    call MPI_Waitany(3, requests, index, status, e)
    CHECK(index == MPI_UNDEFINED)

    ! The index is also that of a request that has failed.
    if (.not. on_muster) return
    call MPI_Irecv(received, 1, INT, 0, 2, MPI_COMM_SELF, requests(2), e)
    call MPI_Send([1, 2], 2, INT, 0, 2, MPI_COMM_SELF, e)
    call MPI_Waitany(3, requests, index, status, count)
    CHECK(count /= MPI_SUCCESS .and. index == 2)
  end subroutine

  subroutine persistent_requests()
    HANDLE(MPI_Request) :: request
    integer, asynchronous :: mine(4), total(4)
    integer :: round
    integer(kind=MPI_COUNT_KIND), parameter :: each = 2
    call MPI_Allreduce_init(mine, total, 4, INT, MPI_SUM, WORLD, MPI_INFO_NULL, request, e)
    do round = 1, 2
      mine = round + rank
      call MPI_Start(request, e)
      call MPI_Wait(request, MPI_STATUS_IGNORE, e)
      CHECK(all(total == 2 * round + 1))
    end do
    call MPI_Request_free(request, e)
#ifndef MPI40
    mine = [1, 2, 3, 4] * other
    if (rank == 0) then
      call MPI_Psend_init(mine, 2, each, INT, 1, 0, WORLD, MPI_INFO_NULL, request, e)
    else
      call MPI_Precv_init(mine, 2, each, INT, 0, 0, WORLD, MPI_INFO_NULL, request, e)
    end if
    call MPI_Start(request, e)
    if (rank == 0) call MPI_Pready_range(0, 1, request, e)
    call MPI_Wait(request, MPI_STATUS_IGNORE, e)
    CHECK(all(mine == [1, 2, 3, 4]))
    call MPI_Request_free(request, e)
#endif
  end subroutine

  subroutine sessions()
    HANDLE(MPI_Session) :: session
    HANDLE(MPI_Group) :: group
    HANDLE(MPI_Comm) :: comm
    character(len=40) :: name
    integer :: room, size
    call MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, session, e)
    if (on_muster) then
      room = 0
      call MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 0, room, name, e)
      CHECK(room == len('mpi://WORLD'))
      call MPI_Session_get_nth_pset(session, MPI_INFO_NULL, 0, room, name, e)
      CHECK(name == 'mpi://WORLD')
    end if
    call MPI_Group_from_session_pset(session, 'mpi://WORLD ', group, e)
    call MPI_Comm_create_from_group(group, 'bindings', MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, comm, e)
    call MPI_Comm_size(comm, size, e)
    CHECK(size == 2)
    call MPI_Comm_free(comm, e)
    call MPI_Group_free(group, e)
    call MPI_Session_finalize(session, e)
#ifndef MPI40
    CHECK(session == MPI_SESSION_NULL)
#endif
  end subroutine

  subroutine spawn_arguments()
    HANDLE(MPI_Comm) :: answer
    call MPI_Comm_spawn('absent', MPI_ARGV_NULL, 1, MPI_INFO_NULL, 0, MPI_COMM_SELF, answer, MPI_ERRCODES_IGNORE, e)
    CHECK(transfer(answer, 0) == -1)
    call MPI_Comm_spawn('absent', [' ab  ', '     '], 1, MPI_INFO_NULL, 0, MPI_COMM_SELF, answer, MPI_ERRCODES_IGNORE, e)
#if defined MPICH && defined F08
    CHECK(transfer(answer, 0) == len(' ab'))
#else
    CHECK(transfer(answer, 0) == len('ab'))
#endif
  end subroutine

  ! Reading converts nothing, and so shows what writing has stored.
  subroutine data_representation()
#if defined MPI40 && !defined F08
    external MPI_CONVERSION_FN_NULL
#endif
    HANDLE(MPI_File) :: file
    integer(kind=MPI_OFFSET_KIND), parameter :: start = 0
    integer :: stored(3)
    call MPI_Register_datarep('plus ', MPI_CONVERSION_FN_NULL, add_state, file_extent, 20_MPI_ADDRESS_KIND, e)
    call MPI_File_open(MPI_COMM_SELF, 'plus' // achar(48 + rank), MPI_MODE_CREATE + MPI_MODE_RDWR + MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, file, e)
    call MPI_File_set_view(file, start, INT, INT, 'plus', MPI_INFO_NULL, e)
    call MPI_File_write_at(file, start, [1, 2, 3], 3, INT, MPI_STATUS_IGNORE, e)
    call MPI_File_read_at(file, start, stored, 3, INT, MPI_STATUS_IGNORE, e)
    CHECK(all(stored == [21, 22, 23]))
    call MPI_File_close(file, e)
  end subroutine

#ifdef F08
  subroutine handles()
    interface
      logical(c_bool) function is_ignored(status) bind(C)
        import
        type(MPI_Status) :: status
      end function
    end interface
    class(*), allocatable :: first, second, third
    type(MPI_Status) :: status, back
    integer :: array(MPI_STATUS_SIZE)
    CHECK(all(([WORLD, MPI_COMM_SELF] == WORLD) .eqv. [.true., .false.]))
    allocate (first, source=WORLD)
    allocate (second, source=first)
    allocate (third, source=INT)
    CHECK(same_type_as(first, second) .and. .not. same_type_as(first, third) .and. storage_size(second) == 32)

    call MPI_Sendrecv_replace(array, 2, INT, other, 9, other, 9, WORLD, status)
    call MPI_Status_f082f(status, array)
    call MPI_Status_f2f08(array, back)
    CHECK(array(MPI_SOURCE) == other .and. back%MPI_TAG == 9)
    CHECK(logical(is_ignored(MPI_STATUS_IGNORE) .and. .not. is_ignored(status)))
  end subroutine

  subroutine large_counts()
    integer(kind=MPI_COUNT_KIND), parameter :: one = 1, huge_count = 3000000000_MPI_COUNT_KIND
    integer(kind=MPI_COUNT_KIND) :: bytes, integers, addresses, counts, datatypes
    type(MPI_Datatype) :: long
    type(MPI_Op) :: op
    integer :: all_ranks(3), combiner
    call MPI_Type_contiguous(huge_count, INT, long)
    call MPI_Type_size(long, bytes)
    CHECK(bytes == 4 * huge_count)
    call MPI_Type_get_envelope(long, integers, addresses, counts, datatypes, combiner)
    CHECK(counts == 1 .and. datatypes == 1 .and. combiner == MPI_COMBINER_CONTIGUOUS)
    call MPI_Type_free(long)
    all_ranks = -1
    call MPI_Allgatherv(rank, one, INT, all_ranks, [one, one], [2_MPI_ADDRESS_KIND, 0_MPI_ADDRESS_KIND], INT, WORLD)
    CHECK(all(all_ranks == [1, -1, 0]))
#ifndef MPI40
    call MPI_Op_create_c(add_twice_c, .false., op)
    call PMPI_Reduce_local([5], all_ranks, one, INT, op)
    CHECK(all_ranks(1) == 11)
#endif
  end subroutine

  subroutine broadcast_assumed_size(whole)
    integer :: whole(0:3, 0:*)
    call MPI_Bcast(whole, 24, INT, 0, WORLD)
  end subroutine

  subroutine sections()
    integer, asynchronous :: a(4, 6), b(4, 6)
    integer, allocatable :: absent(:)
    type(MPI_Request) :: request
    integer :: i
    a = reshape([(100 * rank + i, i = 1, 24)], [4, 6])
    b = 0
    call MPI_Irecv(b(2:4:2, 6:2:-2), 6, INT, other, 3, WORLD, request)
    call MPI_Send(a(3, :), 6, INT, other, 3, WORLD)
    call MPI_Wait(request, MPI_STATUS_IGNORE)
    CHECK(all(reshape(b(2:4:2, 6:2:-2), [6]) == a(3, :) + 100 * (other - rank)) .and. count(b /= 0) == 6)
    call broadcast_assumed_size(a)
    CHECK(a(4, 6) == 24)
    if (rank == 0) allocate (absent(2))
    call MPI_Gather(rank, 1, INT, absent, 1, INT, 0, WORLD)
    if (rank == 0) CHECK(all(absent == [0, 1]))
    call MPI_Allreduce(a(1, 3:2), b(1, 3:2), 0, INT, MPI_SUM, WORLD)
  end subroutine

  ! Each call has the first row of an array, and must leave the second alone.
  subroutine sections_in_every_call()
    integer, parameter :: row(4) = [1, 2, 3, 4]
    integer(kind=MPI_OFFSET_KIND), parameter :: start = 0
    integer, asynchronous :: a(2, 4), b(2, 4), c(2, 4)
    integer :: position, i
    AINT :: external_position
    type(MPI_Op) :: op
    type(MPI_File) :: file
    type(MPI_Request) :: request
    a = 0
    b = 0
    c = 0
    a(1, :) = row + rank
    call MPI_Sendrecv_replace(a(1, :), 4, INT, other, 0, other, 0, WORLD, MPI_STATUS_IGNORE)
    CHECK(all(a(1, :) == row + other))
    call MPI_Op_create(add_twice, .false., op)
    call MPI_Allreduce(a(1, :), b(1, :), 4, INT, op, WORLD)
    CHECK(all(b(1, :) == 3 * row + 2))
    call MPI_Reduce_local(a(1, :), b(1, 4:1:-1), 4, INT, MPI_SUM)
    CHECK(all(b(1, :) == 3 * row + 2 + 5 - row + other))
    call MPI_Allgatherv(a(1, :), 2, INT, b(1, :), [2, 2], [2, 0], INT, WORLD)
    CHECK(all(b(1, :) == [1, 2, 2, 3]))

    position = 0
    call MPI_Pack(a(1, :), 1, INT, c(1, :), 16, position, WORLD)
    call MPI_Pack(a(1, 2:), 3, INT, c(1, :), 16, position, WORLD)
    position = 4
    call MPI_Unpack(c(1, :), 16, position, b(1, 3:1:-1), 3, INT, WORLD)
    CHECK(all(b(1, :3) == [4, 3, 2] + other))
    external_position = 0
    call MPI_Pack_external('external32', a(1, :), 4, INT, c(1, :), 16_MPI_ADDRESS_KIND, external_position)
    external_position = 4
    call MPI_Unpack_external('external32', c(1, :), 16_MPI_ADDRESS_KIND, external_position, b(1, :), 3, INT)
    CHECK(all(b(1, :3) == [2, 3, 4] + other))

    call MPI_File_open(MPI_COMM_SELF, 'row' // achar(48 + rank), MPI_MODE_CREATE + MPI_MODE_RDWR + MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL, file)
    call MPI_File_write_at(file, start, a(1, :), 4, INT, MPI_STATUS_IGNORE)
    call MPI_File_read_at_all(file, start, b(1, 4:1:-1), 4, INT, MPI_STATUS_IGNORE)
    call MPI_File_close(file)
    CHECK(all(b(1, :) == 5 - row + other))

    ! The descriptors are gone by the time that the request starts.
    call MPI_Alltoall_init(a(1, :), 2, INT, b(1, :), 2, INT, WORLD, MPI_INFO_NULL, request)
    do i = 1, 2
      call sections()
      a(1, :) = i * row
      call MPI_Start(request)
      call MPI_Wait(request, MPI_STATUS_IGNORE)
      CHECK(all(b(1, :) == i * ([1, 2, 1, 2] + 2 * rank)))
    end do
    call MPI_Request_free(request)
    call MPI_Isendrecv_replace(a(1, 4:1:-1), 4, INT, other, 0, other, 0, WORLD, request)
    call MPI_Wait(request, MPI_STATUS_IGNORE)
    CHECK(all(a(1, :) == 2 * row))
    CHECK(all(a(2, :) == 0) .and. all(b(2, :) == 0) .and. all(c(2, :) == 0))
  end subroutine
#endif
end program
