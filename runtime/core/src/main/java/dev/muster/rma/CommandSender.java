package dev.muster.rma;

import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Type;
import dev.muster.datatype.TypeCodec;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.diagnosis.CallException;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Memory;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends an origin's commands to one target. It numbers their transfers, and retires them in order.
 */
final class CommandSender extends Task {
  /** An origin waits when this many transfers are under way, which bounds its memory. */
  private static final int MAX_BACKLOG = 4096;

  private final WindowChannel channel;
  private final ArrayDeque<Transfer> pending = new ArrayDeque<>();

  /**
   * The failures that have not been reported, by the number of their transfer. A request reads its
   * own outside the guard.
   */
  private final NavigableMap<Long, CallException> failures = new ConcurrentSkipListMap<>();

  private long retired;
  private @Nullable Type lastDerived;

  /** Whether a command has been sent whose outcome no reply will report. */
  private boolean unconfirmed = true;

  CommandSender(WindowChannel channel) {
    this.channel = channel;
    pending.add(channel.send(WindowChannel.HELLO, Memory.NONE, 0, 0));
  }

  /** The number of the next transfer. */
  long nextTransfer() {
    return retired + pending.size();
  }

  /**
   * Makes a command for some of a target's elements. A derived type is sent first, unless it was
   * the last one used.
   */
  @SuppressWarnings("ReferenceEquality")
  RmaCommand newCommand(
      RmaCommand.Kind kind,
      PredefinedOp operator,
      TargetBuffer target,
      long displacement,
      long bytes) {
    Type type = target.type();
    if (type instanceof DerivedType && type != lastDerived) {
      byte[] code = TypeCodec.encode(type);
      send(RmaCommand.of(RmaCommand.Kind.DEFINE, code.length));
      pending.add(channel.send(WindowChannel.DATA, Memory.wrap(code), 0, code.length));
      lastDerived = type;
    }
    byte code = type instanceof DerivedType ? RmaCommand.LAST_DERIVED : TypeCodec.encode(type)[0];
    return new RmaCommand(kind, operator, code, displacement, target.count(), bytes);
  }

  void send(RmaCommand command) {
    pending.add(channel.send(WindowChannel.COMMAND, command.encode(0), 0, RmaCommand.HEADER));
  }

  /** Sends a command with its data. Long data goes straight from the buffer, in pieces. */
  void send(RmaCommand command, Memory data, long piece) {
    long bytes = command.bytes();
    if (command.isInline()) {
      Memory message = command.encode(bytes);
      Memory.copy(data, 0, message, RmaCommand.HEADER, bytes);
      pending.add(channel.send(WindowChannel.COMMAND, message, 0, message.size()));
      return;
    }
    send(command);
    for (long at = 0; at < bytes; at += piece) {
      pending.add(channel.send(WindowChannel.DATA, data, at, Math.min(piece, bytes - at)));
    }
  }

  /** Posts the receives for the reply to the next command. */
  void expectReply(Memory result, long bytes, long piece) {
    for (long at = 0; at < bytes; at += piece) {
      pending.add(channel.receive(WindowChannel.REPLY, result, at, Math.min(piece, bytes - at)));
    }
  }

  /** Notes that the next command has no reply. */
  void expectNoReply() {
    unconfirmed = true;
  }

  /**
   * Sends a command that has no reply, such as a request for a lock. The reply to a later command
   * shows that the target has got past it.
   */
  void sendUnconfirmed(RmaCommand.Kind kind) {
    expectNoReply();
    send(RmaCommand.of(kind, 0));
  }

  /**
   * Sends a command that the target acknowledges. A flush is left out if nothing is unconfirmed.
   */
  void confirm(RmaCommand.Kind kind) {
    if (unconfirmed || kind != RmaCommand.Kind.FLUSH) {
      pending.add(channel.receive(WindowChannel.REPLY, Memory.NONE, 0, 0));
      send(RmaCommand.of(kind, 0));
      unconfirmed = false;
    }
  }

  /**
   * Returns an operation that completes when all transfers so far have. It reports the failures
   * from transfer {@code first} on.
   */
  Operation operationFrom(long first) {
    advance(channel.protocol());
    return new TransferRange(first, nextTransfer());
  }

  /** What an origin must wait for before it goes on, if it is too far ahead. */
  @Nullable WaitCondition backlog() {
    return pending.size() < MAX_BACKLOG
        ? null
        : new TransferRange(0, nextTransfer() - MAX_BACKLOG / 2);
  }

  @Override
  protected void advance(Protocol protocol) {
    while (!pending.isEmpty() && isDone(pending.getFirst())) {
      Transfer transfer = pending.removeFirst();
      CallException failure = transfer.error();
      if (failure != null) {
        failures.put(retired, failure);
      }
      transfer.release();
      retired++;
    }
  }

  @Override
  public boolean isMet() {
    return pending.isEmpty();
  }

  @Override
  public void describe(WaitDescription description) {
    channel.describe(description);
  }

  private final class TransferRange implements Operation {
    private final long first;
    private final long end;

    TransferRange(long first, long end) {
      this.first = first;
      this.end = end;
    }

    @Override
    public boolean isMet() {
      return retired >= end;
    }

    @Override
    public void describe(WaitDescription description) {
      if (!isMet()) {
        channel.describe(description);
      }
    }

    @Override
    public @Nullable CallException error() {
      Map.Entry<Long, CallException> failure = failures.ceilingEntry(first);
      return failure == null || failure.getKey() >= end ? null : failure.getValue();
    }

    @Override
    public void release() {
      if (isMet() && !failures.isEmpty()) {
        failures.subMap(first, end).clear();
      }
    }
  }
}
