package dev.muster.tool;

import dev.muster.session.WorldModel;
import dev.muster.settings.Setting;
import dev.muster.tool.ToolException.Reason;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * {@code MPI_T} for one process. A binding creates one instance, at the first {@code
 * MPI_T_init_thread}. It works before Init and after Finalize, and any thread may call it at any
 * time. An item's index is its place in its list, which never changes.
 */
public final class ToolInterface {
  private final AtomicInteger users = new AtomicInteger();
  private final EngineObserver observer;
  private final List<ControlVariable> controlVariables;
  private final Set<PerformanceSession> sessions = ConcurrentHashMap.newKeySet();

  public ToolInterface(WorldModel worldModel) {
    SettingValues values = new SettingValues(worldModel);
    observer = new EngineObserver(worldModel);
    controlVariables =
        Arrays.stream(Setting.values())
            .filter(setting -> !ControlVariable.OF_MPIEXEC_ALONE.contains(setting))
            .map(setting -> new ControlVariable(setting, values))
            .toList();
    worldModel.whenUsable(
        rank -> {
          values.started(rank);
          observer.started(rank);
        });
  }

  /** {@code MPI_T_init_thread}. Each call needs a {@link #finish} of its own. */
  public void init() {
    users.incrementAndGet();
  }

  /**
   * {@code MPI_T_finalize}. The last call frees all sessions and registrations.
   *
   * @return whether it was the last
   */
  public boolean finish() {
    checkInitialized();
    if (users.get() == 1) {
      // The held events are delivered while their callbacks can still read them.
      observer.registrations().forEach(EventRegistration::free);
      sessions.forEach(PerformanceSession::free);
    }
    return users.updateAndGet(count -> Math.max(0, count - 1)) == 0;
  }

  public void checkInitialized() {
    if (users.get() == 0) {
      throw new ToolException(Reason.NOT_INITIALIZED, "the tool interface is not initialized");
    }
  }

  public List<ControlVariable> controlVariables() {
    return checked(controlVariables);
  }

  public List<PerformanceVariable> performanceVariables() {
    return checked(List.of(PerformanceVariable.values()));
  }

  public List<EventType> eventTypes() {
    return checked(List.of(EventType.values()));
  }

  public List<Category> categories() {
    return checked(List.of(Category.values()));
  }

  private <T> List<T> checked(List<T> items) {
    checkInitialized();
    return items;
  }

  public PerformanceSession createSession() {
    checkInitialized();
    PerformanceSession session = new PerformanceSession(observer, sessions::remove);
    sessions.add(session);
    return session;
  }

  public EventRegistration register(EventType type) {
    checkInitialized();
    observer.enable();
    EventRegistration registration = new EventRegistration(type, observer.registrations()::remove);
    observer.registrations().add(registration);
    return registration;
  }

  /** Returns the item of a list that has an index. */
  public static <T> T at(List<T> items, int index) {
    if (index < 0 || index >= items.size()) {
      throw new ToolException(
          Reason.INVALID_INDEX, "index " + index + " is not from 0 to " + (items.size() - 1));
    }
    return items.get(index);
  }

  /** Returns the index of the item of a list that has a name. */
  public static int indexOf(List<? extends ToolItem> items, String name) {
    int index = items.stream().map(ToolItem::toolName).toList().indexOf(name);
    if (index < 0) {
      throw new ToolException(Reason.INVALID_NAME, "nothing of that kind is named " + name);
    }
    return index;
  }
}
