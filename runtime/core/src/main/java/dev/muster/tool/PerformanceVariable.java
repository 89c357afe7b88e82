package dev.muster.tool;

import java.util.Locale;

/**
 * What a tool can measure. Every value is a 64-bit count. The messages are all that the rank sends
 * and receives, those of collectives, windows and files too.
 */
public enum PerformanceVariable implements ToolItem {
  MESSAGES_SENT(VariableClass.COUNTER, "The messages that this rank has sent."),
  BYTES_SENT(VariableClass.AGGREGATE, "The bytes in the messages that this rank has sent."),
  MESSAGES_RECEIVED(VariableClass.COUNTER, "The messages that have arrived at this rank."),
  BYTES_RECEIVED(
      VariableClass.AGGREGATE, "The bytes in the messages that have arrived at this rank."),
  RENDEZVOUS_MESSAGES_SENT(
      VariableClass.COUNTER, "The sent messages whose data had to wait for a matching receive."),
  UNEXPECTED_MESSAGES(
      VariableClass.COUNTER, "The messages that have arrived before their receives were posted."),
  POSTED_RECVQ_LENGTH(VariableClass.LEVEL, "The receives that wait for a message."),
  UNEXPECTED_RECVQ_LENGTH(VariableClass.LEVEL, "The messages that wait for a receive."),
  UNEXPECTED_RECVQ_BUFFER_SIZE(
      VariableClass.LEVEL, "The bytes that are stored for the messages that wait for a receive."),
  UNEXPECTED_RECVQ_MAX_LENGTH(
      VariableClass.HIGHWATERMARK, "The most messages that have waited for a receive at once."),
  MESSAGES_SENT_TO(
      VariableClass.COUNTER,
      "For each rank of a communicator, the messages sent to that process on any communicator."),
  BYTES_SENT_TO(
      VariableClass.AGGREGATE,
      "For each rank of a communicator, the bytes sent to that process on any communicator."),
  MESSAGES_RECEIVED_FROM(
      VariableClass.COUNTER,
      "For each rank of a communicator, the messages from that process on any communicator."),
  BYTES_RECEIVED_FROM(
      VariableClass.AGGREGATE,
      "For each rank of a communicator, the bytes from that process on any communicator."),
  JVM_HEAP_USED(VariableClass.LEVEL, "The bytes in use in the JVM's heap, garbage included."),
  JVM_HEAP_LIMIT(VariableClass.SIZE, "The bytes to which the JVM's heap may grow.");

  /** The standard's classes of performance variables. */
  public enum VariableClass {
    LEVEL,
    SIZE,
    HIGHWATERMARK,
    COUNTER,
    AGGREGATE
  }

  private final VariableClass variableClass;
  private final String description;

  PerformanceVariable(VariableClass variableClass, String description) {
    this.variableClass = variableClass;
    this.description = description;
  }

  @Override
  public String toolName() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public String description() {
    return description;
  }

  @Override
  public Category category() {
    return this == JVM_HEAP_USED || this == JVM_HEAP_LIMIT ? Category.JVM : Category.MESSAGES;
  }

  public VariableClass variableClass() {
    return variableClass;
  }

  /**
   * Whether it always shows the present state, and so cannot be started, stopped, written or reset.
   * The others can, and can also be read and reset in one step.
   */
  public boolean isContinuous() {
    return variableClass == VariableClass.LEVEL || variableClass == VariableClass.SIZE;
  }

  /** Whether it is bound to a communicator, and has a value for each rank that can be sent to. */
  public boolean isBoundToCommunicator() {
    return switch (this) {
      case MESSAGES_SENT_TO, BYTES_SENT_TO, MESSAGES_RECEIVED_FROM, BYTES_RECEIVED_FROM -> true;
      default -> false;
    };
  }
}
