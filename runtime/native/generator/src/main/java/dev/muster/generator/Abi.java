package dev.muster.generator;

/** A binary interface of the library. */
enum Abi {
  /** MPICH's, whose values the Java code and Fortran use too. */
  MPICH,
  /** MPI 5's standard ABI. */
  STANDARD
}
