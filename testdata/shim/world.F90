! Calls of each sort that a binding converts, for a world of four. With F08 it uses the module
! mpi_f08, with HEADER mpif.h, and otherwise the module mpi.
#ifdef F08
#define HANDLE(kind) type(kind)
#define STATUS type(MPI_Status) :: status
#define FIELD(name) status%name
#else
#define HANDLE(kind) integer
#define STATUS integer :: status(MPI_STATUS_SIZE)
#define FIELD(name) status(name)
#endif

program world
#if defined F08
    use mpi_f08
#elif !defined HEADER
    use mpi
#endif
    implicit none
#ifdef HEADER
    include 'mpif.h'
#endif
    HANDLE(MPI_Comm) :: ring, odd
    HANDLE(MPI_Request) :: requests(2)
    HANDLE(MPI_Datatype) :: types(4)
    STATUS
    integer :: me, size, error, i, left, right, count, total
    integer :: sent(4), received(4), ones(4), places(4)
    integer, asynchronous :: got
    integer(MPI_ADDRESS_KIND) :: job
    logical :: found
    double precision :: value
    complex :: turn

    call MPI_Init(error)
    call MPI_Comm_rank(MPI_COMM_WORLD, me, error)
    call MPI_Comm_size(MPI_COMM_WORLD, size, error)
    if (me == 0) print '(a, i0)', 'size ', size

    value = 2.5d0
    if (me == 3) call MPI_Ssend(value * 3, 1, MPI_DOUBLE_PRECISION, 0, 9, MPI_COMM_WORLD, error)
    if (me == 0) then
        call MPI_Recv(value, 1, MPI_DOUBLE_PRECISION, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &
                      status, error)
        call MPI_Get_count(status, MPI_DOUBLE_PRECISION, count, error)
        print '(a, f3.1, 3(1x, i0))', 'wildcard ', value, FIELD(MPI_SOURCE), FIELD(MPI_TAG), count
    end if

    call MPI_Cart_create(MPI_COMM_WORLD, 1, [4], [.true.], .false., ring, error)
    call MPI_Cart_shift(ring, 0, 1, left, right, error)
    call MPI_Irecv(got, 1, MPI_INTEGER, left, 0, ring, requests(1), error)
    call MPI_Isend(me, 1, MPI_INTEGER, right, 0, ring, requests(2), error)
    call MPI_Waitall(2, requests, MPI_STATUSES_IGNORE, error)
    if (me == 0) print '(a, i0)', 'left ', got

    turn = cmplx(me, 1)
    call MPI_Allreduce(MPI_IN_PLACE, turn, 1, MPI_COMPLEX, MPI_PROD, ring, error)
    if (me == 0) print '(a, 2(1x, i0))', 'product', nint(real(turn)), nint(aimag(turn))

    sent = [(10 * me + i, i = 0, 3)]
    ones = 1
    places = [12, 8, 4, 0]
    types = MPI_INTEGER
    call MPI_Alltoallw(sent, ones, places, types, received, ones, places, types, ring, error)
    if (me == 0) print '(a, 4(1x, i0))', 'exchange', received

    call MPI_Comm_split(MPI_COMM_WORLD, mod(me, 2), 0, odd, error)
    call MPI_Iallreduce(me, got, 1, MPI_INTEGER, MPI_SUM, odd, requests(1), error)
    call MPI_Wait(requests(1), status, error)
    call MPI_Comm_get_attr(MPI_COMM_WORLD, MPI_APPNUM, job, found, error)
    call MPI_Reduce(100 * got + int(job), total, 1, MPI_INTEGER, MPI_SUM, 0, ring, error)
    if (me == 0) print '(a, i0, 1x, l1)', 'sums and jobs ', total, found

    call MPI_Comm_free(odd, error)
    call MPI_Comm_free(ring, error)
    call MPI_Finalize(error)
end program
