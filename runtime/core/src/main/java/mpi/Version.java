package mpi;

/** A version of the MPI standard. */
public final class Version {
  private final int version;
  private final int subVersion;

  Version(int version, int subVersion) {
    this.version = version;
    this.subVersion = subVersion;
  }

  /** Returns the major version, such as the 3 of 3.1. */
  public int getVersion() {
    return version;
  }

  /** Returns the minor version, such as the 1 of 3.1. */
  public int getSubVersion() {
    return subVersion;
  }

  @Override
  public String toString() {
    return version + "." + subVersion;
  }
}
