package dev.muster.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Why an MPI call failed. A binding adds the call's name, and raises it in its own way. */
public final class CallException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final ErrorClass errorClass;

  public CallException(ErrorClass errorClass, String message) {
    super(message);
    this.errorClass = errorClass;
  }

  /** {@code cause} is the program's own, or the system's, and is shown to the program. */
  public CallException(ErrorClass errorClass, String message, Throwable cause) {
    super(message, cause);
    this.errorClass = errorClass;
  }

  /** Encodes the class and the message, for another rank to {@link #decode}. */
  public byte[] encode() {
    return (errorClass + " " + getMessage()).getBytes(UTF_8);
  }

  public static CallException decode(byte[] encoded) {
    String[] parts = new String(encoded, UTF_8).split(" ", 2);
    return new CallException(ErrorClass.valueOf(parts[0]), parts[1]);
  }

  public ErrorClass errorClass() {
    return errorClass;
  }
}
