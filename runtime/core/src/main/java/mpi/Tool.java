package mpi;

import dev.muster.check.Arguments;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.tool.ControlVariable;
import dev.muster.tool.PerformanceSession;
import dev.muster.tool.PerformanceVariable;
import dev.muster.tool.ToolException;
import dev.muster.tool.ToolInterface;
import dev.muster.tool.ToolItem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A use of the tool interface, {@code MPI_T}, which reads and writes the library's settings, counts
 * its messages and records them. It works before {@link MPI#Init} and after {@link MPI#Finalize},
 * and on any thread. Its errors go to no error handler.
 */
public final class Tool implements AutoCloseable {
  private static final ToolInterface CORE = new ToolInterface(ThisRank.WORLD_MODEL);

  private final PerformanceSession session;
  private final List<EventLog> logs = new ArrayList<>();
  private boolean closed;

  /**
   * Starts to use the interface. A process may have several tools, which do not affect each other's
   * counts.
   */
  public Tool() {
    synchronized (CORE) {
      CORE.init();
      session = CORE.createSession();
    }
  }

  /** Returns the names of the settings, each with its description. */
  public Map<String, String> getControlVariables() {
    return ifOpen(() -> describe(CORE.controlVariables()));
  }

  /** Returns a setting as the environment would give it. It is empty if the setting is unset. */
  public String readControlVariable(String name) {
    return ifOpen(() -> named(CORE.controlVariables(), name).read());
  }

  /** Changes a setting in this process. Most can be changed only before MPI starts. */
  public void writeControlVariable(String name, String value) {
    ControlVariable variable = ifOpen(() -> named(CORE.controlVariables(), name));
    run(() -> variable.write(Arguments.given("value", value)));
  }

  /** Returns the names of what can be measured, each with its description. */
  public Map<String, String> getPerformanceVariables() {
    return ifOpen(() -> describe(CORE.performanceVariables()));
  }

  /** Starts to measure a performance variable that has one value. */
  public Measurement measure(String name) {
    return measure(name, null);
  }

  /** Starts to measure a performance variable. Some have a value for each rank of {@code comm}. */
  public Measurement measure(String name, @Nullable Comm comm) {
    return ifOpen(
        () -> {
          PerformanceVariable variable = named(CORE.performanceVariables(), name);
          return new Measurement(
              session, session.allocate(variable, comm == null ? null : comm.core()));
        });
  }

  /** Returns the names of the types of event, each with its description. */
  public Map<String, String> getEventTypes() {
    return ifOpen(() -> describe(CORE.eventTypes()));
  }

  /** Starts to record the events of a type. */
  public EventLog record(String eventType) {
    return ifOpen(
        () -> {
          EventLog log = new EventLog(CORE.register(named(CORE.eventTypes(), eventType)));
          logs.removeIf(EventLog::isFreed);
          logs.add(log);
          return log;
        });
  }

  /** Frees the tool's measurements and logs, unless it is closed already. */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      logs.forEach(EventLog::free);
      session.free();
      synchronized (CORE) {
        CORE.finish();
      }
    }
  }

  private synchronized <T> T ifOpen(Supplier<T> call) {
    return get(
        () -> {
          if (closed) {
            throw new CallException(ErrorClass.OTHER, "the tool is closed");
          }
          return call.get();
        });
  }

  static void run(Runnable call) {
    try {
      Errors.run(call);
    } catch (ToolException e) {
      throw translate(e);
    }
  }

  static <T> T get(Supplier<T> call) {
    try {
      return Errors.get(call);
    } catch (ToolException e) {
      throw translate(e);
    }
  }

  private static MPIException translate(ToolException error) {
    ErrorClass errorClass =
        switch (error.reason()) {
          case INVALID, INVALID_INDEX, INVALID_NAME -> ErrorClass.ARG;
          default -> ErrorClass.OTHER;
        };
    return new MPIException(new CallException(errorClass, String.valueOf(error.getMessage())));
  }

  private static <T extends ToolItem> T named(List<T> items, @Nullable String name) {
    return items.get(ToolInterface.indexOf(items, Arguments.given("the name", name)));
  }

  private static Map<String, String> describe(List<? extends ToolItem> items) {
    Map<String, String> descriptions = new LinkedHashMap<>();
    items.forEach(item -> descriptions.put(item.toolName(), item.description()));
    return Collections.unmodifiableMap(descriptions);
  }
}
