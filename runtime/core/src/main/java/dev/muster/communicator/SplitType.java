package dev.muster.communicator;

/** The types of {@code MPI_Comm_split_type}. */
public enum SplitType {
  /** The rank takes part in the call, and gets no communicator. */
  UNDEFINED,
  SHARED,
  HW_GUIDED,
  HW_UNGUIDED,
  RESOURCE_GUIDED,
  /** MPICH's extension, for ranks that have a directory in common. */
  NEIGHBORHOOD
}
