package dev.muster.os;

/** A call of the C library that failed. Its message is the text of its errno. */
public final class OsException extends RuntimeException {

  private static final long serialVersionUID = 1;

  private final int errno;

  public OsException(int errno) {
    super(Libc.describe(errno));
    this.errno = errno;
  }

  public int errno() {
    return errno;
  }
}
