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

/** An origin's orders to one target. It numbers their transfers, and retires them in order. */
final class CommandSender extends Task {
  /** An origin waits when this many transfers are under way, which bounds its memory. */
  private static final int MAX_BACKLOG = 4096;

  private final WindowChannel line;
  private final ArrayDeque<Transfer> underWay = new ArrayDeque<>();

  /** By transfer, until they are reported. A request reads its own outside the guard. */
  private final NavigableMap<Long, CallException> failures = new ConcurrentSkipListMap<>();

  private long retired;
  private @Nullable Type lastDerived;

  /** Whether an order has gone out that no reply will vouch for. */
  private boolean unconfirmed = true;

  CommandSender(WindowChannel line) {
    this.line = line;
    underWay.add(line.send(WindowChannel.HELLO, Memory.NONE, 0, 0));
  }

  /** The number of the next transfer. */
  long mark() {
    return retired + underWay.size();
  }

  /** An order for some of a target's elements. A derived type is sent first, unless just used. */
  @SuppressWarnings("ReferenceEquality")
  RmaCommand order(
      RmaCommand.Kind kind,
      PredefinedOp operator,
      TargetBuffer target,
      long displacement,
      long bytes) {
    Type type = target.type();
    if (type instanceof DerivedType && type != lastDerived) {
      byte[] code = TypeCodec.encode(type);
      send(RmaCommand.of(RmaCommand.Kind.DEFINE, code.length));
      underWay.add(line.send(WindowChannel.DATA, Memory.wrap(code), 0, code.length));
      lastDerived = type;
    }
    byte code = type instanceof DerivedType ? RmaCommand.LAST_DERIVED : TypeCodec.encode(type)[0];
    return new RmaCommand(kind, operator, code, displacement, target.count(), bytes);
  }

  void send(RmaCommand order) {
    underWay.add(line.send(WindowChannel.ORDER, order.encode(0), 0, RmaCommand.HEADER));
  }

  /** Sends an order with its data. Long data goes straight from the buffer, in pieces. */
  void send(RmaCommand order, Memory data, long piece) {
    long bytes = order.bytes();
    if (order.isInline()) {
      Memory message = order.encode(bytes);
      Memory.copy(data, 0, message, RmaCommand.HEADER, bytes);
      underWay.add(line.send(WindowChannel.ORDER, message, 0, message.size()));
      return;
    }
    send(order);
    for (long at = 0; at < bytes; at += piece) {
      underWay.add(line.send(WindowChannel.DATA, data, at, Math.min(piece, bytes - at)));
    }
  }

  /** Prepares for what the next order brings back. */
  void expect(Memory result, long bytes, long piece) {
    for (long at = 0; at < bytes; at += piece) {
      underWay.add(line.receive(WindowChannel.REPLY, result, at, Math.min(piece, bytes - at)));
    }
  }

  /** Notes that the next order brings nothing back. */
  void expectNothing() {
    unconfirmed = true;
  }

  /** Asks for admission, which the target's answer to a later order implies. */
  void request(RmaCommand.Kind kind) {
    expectNothing();
    send(RmaCommand.of(kind, 0));
  }

  /** Sends an order that is answered; a flush only if there is something to learn. */
  void confirm(RmaCommand.Kind kind) {
    if (unconfirmed || kind != RmaCommand.Kind.FLUSH) {
      underWay.add(line.receive(WindowChannel.REPLY, Memory.NONE, 0, 0));
      send(RmaCommand.of(kind, 0));
      unconfirmed = false;
    }
  }

  /**
   * Complete when all transfers so far are. It reports the failures of those from {@code first}.
   */
  Operation since(long first) {
    advance(line.protocol());
    return new Stretch(first, mark());
  }

  /** What an origin must wait for before it goes on, if it is too far ahead. */
  @Nullable WaitCondition backlog() {
    return underWay.size() < MAX_BACKLOG ? null : new Stretch(0, mark() - MAX_BACKLOG / 2);
  }

  @Override
  protected void advance(Protocol protocol) {
    while (!underWay.isEmpty() && isDone(underWay.getFirst())) {
      Transfer transfer = underWay.removeFirst();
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
    return underWay.isEmpty();
  }

  @Override
  public void describe(WaitDescription description) {
    line.describe(description);
  }

  private final class Stretch implements Operation {
    private final long first;
    private final long end;

    Stretch(long first, long end) {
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
        line.describe(description);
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
