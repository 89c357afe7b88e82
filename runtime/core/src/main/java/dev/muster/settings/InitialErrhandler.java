package dev.muster.settings;

import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The predefined error handlers, by the names under which a launch can choose the initial one. */
public enum InitialErrhandler {
  MPI_ERRORS_ARE_FATAL,
  MPI_ERRORS_ABORT,
  MPI_ERRORS_RETURN;

  /** The info key of a spawn, and of {@code MPI_INFO_ENV}. */
  public static final String KEY = "mpi_initial_errhandler";

  public static final String CHOICES =
      "mpi_errors_are_fatal, mpi_errors_abort or mpi_errors_return";

  public static Optional<InitialErrhandler> named(String name) {
    for (InitialErrhandler one : values()) {
      if (one.name().equalsIgnoreCase(name.strip())) {
        return Optional.of(one);
      }
    }
    return Optional.empty();
  }

  /** The handler that the settings choose. {@link Settings} reports a value that is no name. */
  public static InitialErrhandler of(Map<String, String> environment) {
    return named(Settings.value(environment, Setting.INITIAL_ERRHANDLER))
        .orElse(MPI_ERRORS_ARE_FATAL);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
