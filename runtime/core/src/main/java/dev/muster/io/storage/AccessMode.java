package dev.muster.io.storage;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;

/** How a file was opened: a sum of the constants here. */
public record AccessMode(int bits) {
  public static final int CREATE = 1;
  public static final int RDONLY = 2;
  public static final int WRONLY = 4;
  public static final int RDWR = 8;
  public static final int DELETE_ON_CLOSE = 16;
  public static final int UNIQUE_OPEN = 32;
  public static final int EXCL = 64;
  public static final int APPEND = 128;
  public static final int SEQUENTIAL = 256;

  public boolean has(int flag) {
    return (bits & flag) != 0;
  }

  public void check() {
    if ((bits & -2 * SEQUENTIAL) != 0) {
      throw invalid("has bits that are no MPI.MODE_ constant of files");
    }
    if (Integer.bitCount(bits & (RDONLY | WRONLY | RDWR)) != 1) {
      throw invalid("must have exactly one of MODE_RDONLY, MODE_WRONLY and MODE_RDWR");
    }
    if (has(RDONLY) && has(CREATE | EXCL)) {
      throw invalid("has MODE_RDONLY with MODE_CREATE or MODE_EXCL");
    }
    if (has(RDWR) && has(SEQUENTIAL)) {
      throw invalid("has MODE_RDWR with MODE_SEQUENTIAL");
    }
  }

  public void require(boolean writing) {
    if (writing && has(RDONLY)) {
      throw new CallException(ErrorClass.READ_ONLY, "the file was opened with MODE_RDONLY");
    }
    if (!writing && has(WRONLY)) {
      throw new CallException(ErrorClass.ACCESS, "the file was opened with MODE_WRONLY");
    }
  }

  public void requireRandomAccess() {
    if (has(SEQUENTIAL)) {
      throw new CallException(
          ErrorClass.UNSUPPORTED_OPERATION,
          "the file was opened with MODE_SEQUENTIAL, which allows only shared and ordered access");
    }
  }

  private CallException invalid(String why) {
    return new CallException(ErrorClass.AMODE, "amode " + bits + " " + why);
  }
}
