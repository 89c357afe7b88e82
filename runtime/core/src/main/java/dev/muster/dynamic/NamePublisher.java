package dev.muster.dynamic;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.bootstrap.pmi.NameService;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.ErrorClass;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * {@code MPI_Publish_name} and its relatives. It checks their arguments, and turns the answers of
 * the {@link NameService} into MPI errors.
 */
public final class NamePublisher {
  /** With these two limits, a name and a port fit in one PMI line even if every byte is escaped. */
  private static final int MAX_SERVICE_BYTES = 256;

  private static final int MAX_PORT_BYTES = 1024;

  private final NameService service;

  public NamePublisher(NameService service) {
    this.service = service;
  }

  public void publish(String name, String port) {
    check(name);
    check(ErrorClass.PORT, "port", port, MAX_PORT_BYTES);
    if (!ask(() -> service.publish(name, port))) {
      boolean taken = ask(() -> service.lookup(name)).isPresent();
      throw error(
          ErrorClass.SERVICE,
          name,
          taken ? "is published already" : "was refused: the launcher has no room for it");
    }
  }

  public void unpublish(String name, String port) {
    check(name);
    if (!ask(() -> service.lookup(name).equals(Optional.of(port)) && service.unpublish(name))) {
      throw error(ErrorClass.SERVICE, name, "is not published with this port");
    }
  }

  public String lookup(String name) {
    check(name);
    return ask(() -> service.lookup(name))
        .orElseThrow(
            () -> error(ErrorClass.NAME, name, "is not published by any rank of this launcher"));
  }

  private static <T> T ask(Supplier<T> question) {
    try {
      return question.get();
    } catch (DiagnosedException e) {
      throw new CallException(ErrorClass.OTHER, e.diagnosis().text());
    }
  }

  private static void check(String name) {
    check(ErrorClass.ARG, "service", name, MAX_SERVICE_BYTES);
  }

  private static void check(ErrorClass error, String argument, String text, int most) {
    int bytes = text.getBytes(UTF_8).length;
    if (bytes == 0 || bytes > most) {
      throw new CallException(
          error, argument + " has " + bytes + " bytes, and must have 1 to " + most);
    }
  }

  private static CallException error(ErrorClass errorClass, String name, String what) {
    return new CallException(errorClass, "the service \"" + name + "\" " + what);
  }
}
