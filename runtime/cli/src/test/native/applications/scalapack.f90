! Solves a dense system whose solution is all ones, and finds the matrix's eigenvalues, on a 2 x 2 grid of ranks.
program dense
  implicit none
  integer, parameter :: n = 150, block = 16
  integer, external :: numroc
  double precision, external :: pdlange
  integer :: rank, ranks, grid, rows, columns, row, column, height, i, j, info, matrix(9), vector(9), pivots(n + block)
  double precision :: eigenvalues(n), work(100000), unused(1)
  double precision, allocatable :: a(:, :), copy(:, :), ones(:), b(:)

  call blacs_pinfo(rank, ranks)
  call blacs_get(-1, 0, grid)
  call blacs_gridinit(grid, 'R', 2, ranks / 2)
  call blacs_gridinfo(grid, rows, columns, row, column)
  height = numroc(n, block, row, 0, rows)
  allocate (a(height, numroc(n, block, column, 0, columns)), ones(height), b(height))
  call descinit(matrix, n, n, block, block, 0, 0, grid, height, info)
  call descinit(vector, n, 1, block, block, 0, 0, grid, height, info)
  do j = 1, n
    do i = 1, n
      call pdelset(a, i, j, matrix, dble(mod(i * j, 17)) + merge(0.3d0 * i, 0d0, i == j))
    end do
  end do
  copy = a
  ones = 1

  call pdgemv('N', n, n, 1d0, a, 1, 1, matrix, ones, 1, 1, vector, 1, 0d0, b, 1, 1, vector, 1)
  call pdgesv(n, 1, a, 1, 1, matrix, pivots, b, 1, 1, vector, info)
  b = b - 1
  if (pdlange('M', n, 1, b, 1, 1, vector, work) > 1d-8 .or. info /= 0) error stop 'the solution is wrong'

  call pdsyev('N', 'U', n, copy, 1, 1, matrix, eigenvalues, unused, 1, 1, matrix, work, size(work), info)
  if (info /= 0) error stop 'there are no eigenvalues'
  if (rank == 0) print '(a, 3f14.5)', 'eigenvalues:', eigenvalues(1), eigenvalues(n / 2), eigenvalues(n)
  call blacs_gridexit(grid)
  call blacs_exit(0)
end program
