/* Solves a Poisson problem with a known solution by several of PETSc's solvers, and stores it through MPI-IO. */
#include <petscdmda.h>
#include <petscksp.h>

static PetscErrorCode assemble(DM grid, Mat matrix, Vec exact) {
  DMDALocalInfo own;
  PetscScalar **values;
  PetscCall(DMDAGetLocalInfo(grid, &own));
  PetscCall(DMDAVecGetArray(grid, exact, &values));
  for (PetscInt j = own.ys; j < own.ys + own.ym; j++) {
    for (PetscInt i = own.xs; i < own.xs + own.xm; i++) {
      MatStencil near[] = {{.i = i, .j = j}, {.i = i - 1, .j = j}, {.i = i + 1, .j = j}, {.i = i, .j = j - 1}, {.i = i, .j = j + 1}};
      PetscScalar weights[] = {4.1, -1, -1, -1, -1};
      PetscCall(MatSetValuesStencil(matrix, 1, near, 5, near, weights, INSERT_VALUES));
      values[j][i] = 1 + (i * 7 + j * j) % 11;
    }
  }
  PetscCall(DMDAVecRestoreArray(grid, exact, &values));
  PetscCall(MatAssemblyBegin(matrix, MAT_FINAL_ASSEMBLY));
  return MatAssemblyEnd(matrix, MAT_FINAL_ASSEMBLY);
}

static PetscErrorCode solve(Mat matrix, Vec exact, const char *preconditioner) {
  KSP solver;
  PC pc;
  Vec right, solution;
  PetscInt iterations;
  PetscReal norm, error;
  PetscCall(MatCreateVecs(matrix, &solution, &right));
  PetscCall(MatMult(matrix, exact, right));
  PetscCall(KSPCreate(PETSC_COMM_WORLD, &solver));
  PetscCall(KSPSetOperators(solver, matrix, matrix));
  PetscCall(KSPSetTolerances(solver, 1e-11, 0, 1e5, 1000));
  PetscCall(KSPGetPC(solver, &pc));
  PetscCall(PCSetType(pc, preconditioner));
  PetscCall(KSPSolve(solver, right, solution));
  PetscCall(KSPGetIterationNumber(solver, &iterations));
  PetscCall(VecNorm(solution, NORM_2, &norm));
  PetscCall(VecAXPY(solution, -1, exact));
  PetscCall(VecNorm(solution, NORM_INFINITY, &error));
  PetscCheck(error < 1e-6, PETSC_COMM_WORLD, PETSC_ERR_PLIB, "%s is off by %g", preconditioner, error);
  PetscCall(PetscPrintf(PETSC_COMM_WORLD, "%s: %d iterations, norm %.4f\n", preconditioner, (int)iterations, norm));
  PetscCall(VecDestroy(&right));
  PetscCall(VecDestroy(&solution));
  return KSPDestroy(&solver);
}

static PetscErrorCode transfer(Vec vector, PetscFileMode mode) {
  PetscViewer file;
  PetscCall(PetscViewerCreate(PETSC_COMM_WORLD, &file));
  PetscCall(PetscViewerSetType(file, PETSCVIEWERBINARY));
  PetscCall(PetscViewerBinarySetUseMPIIO(file, PETSC_TRUE));
  PetscCall(PetscViewerFileSetMode(file, mode));
  PetscCall(PetscViewerFileSetName(file, "answer.petsc"));
  PetscCall(mode == FILE_MODE_WRITE ? VecView(vector, file) : VecLoad(vector, file));
  return PetscViewerDestroy(&file);
}

int main(int argc, char **argv) {
  DM grid;
  Mat matrix;
  Vec exact, loaded;
  PetscBool same;
  PetscCall(PetscInitialize(&argc, &argv, NULL, NULL));
  PetscCall(DMDACreate2d(PETSC_COMM_WORLD, DM_BOUNDARY_PERIODIC, DM_BOUNDARY_PERIODIC, DMDA_STENCIL_STAR, 61, 47, PETSC_DECIDE,
                         PETSC_DECIDE, 1, 1, NULL, NULL, &grid));
  PetscCall(DMSetUp(grid));
  PetscCall(DMCreateMatrix(grid, &matrix));
  PetscCall(DMCreateGlobalVector(grid, &exact));
  PetscCall(assemble(grid, matrix, exact));
  /* The last two are hypre and MUMPS, which make their own MPI calls, from C and from Fortran. */
  const char *preconditioners[] = {PCBJACOBI, PCASM, PCGAMG, PCHYPRE, PCLU};
  for (int i = 0; i < 5; i++) PetscCall(solve(matrix, exact, preconditioners[i]));
  PetscCall(transfer(exact, FILE_MODE_WRITE));
  PetscCall(VecDuplicate(exact, &loaded));
  PetscCall(transfer(loaded, FILE_MODE_READ));
  PetscCall(VecEqual(exact, loaded, &same));
  PetscCheck(same, PETSC_COMM_WORLD, PETSC_ERR_PLIB, "the vector came back changed");
  PetscCall(VecDestroy(&loaded));
  PetscCall(VecDestroy(&exact));
  PetscCall(MatDestroy(&matrix));
  PetscCall(DMDestroy(&grid));
  return PetscFinalize();
}
