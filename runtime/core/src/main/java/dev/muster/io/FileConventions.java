package dev.muster.io;

import dev.muster.diagnosis.ErrorClass;

/**
 * The choices that the standard leaves open. Each binding makes them as the MPI does that it is
 * compatible with.
 */
public enum FileConventions {
  OPEN_MPI(ErrorClass.TYPE, ErrorClass.TYPE, ErrorClass.REQUEST, ErrorClass.NOT_SAME),
  MPICH(ErrorClass.IO, ErrorClass.ARG, ErrorClass.IO, ErrorClass.ARG);

  /** The error for blocks that are misplaced, or for data that is no whole number of etypes. */
  final ErrorClass badLayout;

  /** The error for a filetype that is no whole number of etypes. */
  final ErrorClass badFiletype;

  /** The error for a split collective's call that comes out of turn. */
  final ErrorClass outOfTurn;

  /** The error for a size, an offset or a flag that differs between the ranks. */
  final ErrorClass notSame;

  FileConventions(
      ErrorClass badLayout, ErrorClass badFiletype, ErrorClass outOfTurn, ErrorClass notSame) {
    this.badLayout = badLayout;
    this.badFiletype = badFiletype;
    this.outOfTurn = outOfTurn;
    this.notSame = notSame;
  }
}
