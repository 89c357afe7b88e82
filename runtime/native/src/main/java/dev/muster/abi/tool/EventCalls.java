package dev.muster.abi.tool;

import static dev.muster.abi.tool.ToolCalls.tool;

import dev.muster.abi.argument.IntegerPointer;
import dev.muster.abi.argument.Pointers;
import dev.muster.abi.constant.Translation;
import dev.muster.abi.process.Downcalls;
import dev.muster.tool.CallbackSafety;
import dev.muster.tool.Event;
import dev.muster.tool.EventRegistration;
import dev.muster.tool.ToolException;
import dev.muster.tool.ToolException.Reason;
import dev.muster.tool.ToolInterface;
import java.util.List;

/** The calls that register a tool's callbacks for events, and those that the callbacks make. */
public final class EventCalls {
  /** The place of each is its value in MPICH's ABI. */
  private static final List<CallbackSafety> SAFETIES = List.of(CallbackSafety.values());

  private static final class Registration {
    final EventRegistration core;

    /** The handler of dropped events gets the data of the callback that ran last. */
    volatile long userData;

    Registration(EventRegistration core) {
      this.core = core;
    }
  }

  private static final ToolHandles<Registration> REGISTRATIONS =
      ToolCalls.newHandles(Reason.INVALID_HANDLE);

  /** An event has a handle only during its callback. */
  private static final ToolHandles<Event> EVENTS = ToolCalls.newHandles(Reason.INVALID_HANDLE);

  private EventCalls() {}

  public static void allocate(int index, IntegerPointer registration) {
    EventRegistration core = tool().register(ToolInterface.at(tool().eventTypes(), index));
    registration.set(REGISTRATIONS.add(new Registration(core)));
  }

  public static void setInfo(long registration) {
    REGISTRATIONS.get(registration);
  }

  public static void getInfo(long registration, IntegerPointer info) {
    REGISTRATIONS.get(registration);
    Results.setInfo(info);
  }

  public static void setCallbackInfo(long registration, int safety) {
    setInfo(registration);
    safety(safety);
  }

  public static void getCallbackInfo(long registration, int safety, IntegerPointer info) {
    setCallbackInfo(registration, safety);
    Results.setInfo(info);
  }

  public static void registerCallback(long handle, int safety, long userData, long function) {
    Registration registration = REGISTRATIONS.get(handle);
    EventRegistration.Callback callback =
        (event, required) -> {
          registration.userData = userData;
          long instance = EVENTS.add(event);
          try {
            Downcalls.call(function, instance, handle, toProgram(required), userData);
          } finally {
            EVENTS.remove(instance);
          }
        };
    registration.core.setCallback(safety(safety), function == 0 ? null : callback);
  }

  public static void setDroppedHandler(long handle, long function) {
    Registration registration = REGISTRATIONS.get(handle);
    EventRegistration.DroppedHandler handler =
        (count, required) ->
            Downcalls.call(function, count, handle, 0, toProgram(required), registration.userData);
    registration.core.setDroppedHandler(function == 0 ? null : handler);
  }

  public static void free(long handle, long userData, long function) {
    REGISTRATIONS.get(handle).core.free();
    if (function != 0) {
      Downcalls.call(function, handle, toProgram(CallbackSafety.NONE), userData);
    }
    REGISTRATIONS.remove(handle);
  }

  public static void read(long instance, int index, long buffer) {
    Event event = EVENTS.get(instance);
    ToolInterface.at(EventElement.ALL, index).store(event, buffer);
  }

  public static void copy(long instance, long buffer) {
    Event event = EVENTS.get(instance);
    for (EventElement element : EventElement.ALL) {
      element.store(event, Pointers.checked(buffer, "buffer") + element.displacement);
    }
  }

  public static long timestamp(long instance) {
    return EVENTS.get(instance).timestamp();
  }

  public static int source(long instance) {
    EVENTS.get(instance);
    return 0;
  }

  private static CallbackSafety safety(int value) {
    if (value < 0 || value >= SAFETIES.size()) {
      throw new ToolException(Reason.INVALID, value + " is no level of safety");
    }
    return SAFETIES.get(value);
  }

  private static long toProgram(CallbackSafety safety) {
    return Translation.CB_SAFETY.toProgram(SAFETIES.indexOf(safety));
  }
}
