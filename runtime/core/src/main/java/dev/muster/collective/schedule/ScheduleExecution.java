package dev.muster.collective.schedule;

import static java.util.Objects.requireNonNull;

import dev.muster.collective.Participants;
import dev.muster.collective.Subgroup;
import dev.muster.datatype.DerivedType;
import dev.muster.datatype.Primitive;
import dev.muster.datatype.Type;
import dev.muster.datatype.reduction.PredefinedOp;
import dev.muster.datatype.reduction.ReduceOp;
import dev.muster.datatype.reduction.StreamingReduction;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.ErrorClass;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.Task;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.memory.Memory;
import java.util.ArrayDeque;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Schedule} on real buffers, as a task of the progress loop. After an error it runs
 * on, so that no other rank is left waiting, and sends the error in place of its data, so that
 * every rank whose result depends on this one fails too. It is pooled: once released, it must not
 * be touched.
 */
public final class ScheduleExecution extends Task {
  private static final String RELEASED = "the execution has been released";

  final ExecutionPool pool;
  private final ScratchMemory scratch = new ScratchMemory();

  private final ArrayDeque<Transfer> sends = new ArrayDeque<>();
  private final ArrayDeque<Transfer> receives = new ArrayDeque<>();
  private final StreamingReduction reduction;

  /**
   * The schedule that algorithms write. A persistent or cached collective lends it another to run.
   */
  private Schedule ownSchedule = new Schedule();

  private Schedule schedule = ownSchedule;
  private @Nullable PersistentCollective persistent;
  private ReduceOp op = PredefinedOp.SUM;
  private Type type = Primitive.BYTE;
  private @Nullable Participants participants;
  private int tag;
  private Memory input = Memory.NONE;
  private Memory output = Memory.NONE;
  private boolean callsProgram;
  private int next;
  private boolean done;

  /** Whether its owner has given it up. It returns to the pool once it is also done. */
  private boolean released;

  private @Nullable CallException error;

  /** What it sends in place of its messages, once its data can no longer be trusted. */
  private @Nullable CallException relayed;

  ScheduleExecution(ExecutionPool pool) {
    this.pool = pool;
    this.reduction = new StreamingReduction(pool.reducer);
  }

  /** Resets a released execution for a new owner, who alone touches it until it is started. */
  void reuse() {
    assert released && done : "the execution has two owners";
    next = 0;
    done = false;
    released = false;
    error = null;
    relayed = null;
  }

  /** Returns an empty schedule, for a collective that only moves data. */
  public Schedule begin(Subgroup subgroup) {
    schedule.setTable(pool.table());
    schedule.begin(subgroup, 1, true);
    callsProgram = false;
    return schedule;
  }

  /** Returns an empty schedule, for a reduction. */
  public Schedule begin(Subgroup subgroup, ReduceOp op, Type type) {
    use(op, type);
    schedule.setTable(pool.table());
    schedule.begin(subgroup, type.bytes(), op.isCommutative());
    return schedule;
  }

  private void use(ReduceOp op, Type type) {
    this.op = op;
    this.type = type;
    reduction.use(op, type);
    callsProgram = !(op instanceof PredefinedOp);
  }

  /**
   * Keeps the schedule that has been written, to be run any number of times, and releases this
   * execution. The arguments are those of {@link #prepare}.
   *
   * @param kind the kind of collective, such as {@code ALL_REDUCE}, for reports
   */
  public Operation toPersistent(
      String kind, Participants participants, int tag, Memory input, Memory output) {
    Operation kept =
        new PersistentCollective(pool, kind, schedule, op, type, participants, tag, input, output);
    ownSchedule = new Schedule();
    done = true;
    pool.engine.release(this);
    return kept;
  }

  Schedule schedule() {
    return schedule;
  }

  ReduceOp op() {
    return op;
  }

  Type type() {
    return type;
  }

  /** Has it run a schedule that another has written. */
  void lend(Schedule written, ReduceOp op, Type type) {
    schedule = written;
    use(op, type);
  }

  /** Has a prepared execution begin at a later step, with what the earlier ones left in scratch. */
  void skipTo(int step, Memory scratchContents) {
    next = step;
    Memory.copy(scratchContents, 0, scratch.memory(), 0, scratchContents.size());
  }

  /** Gets ready to run a persistent collective once more. */
  void prepare(PersistentCollective collective) {
    persistent = collective;
    lend(collective.schedule(), collective.op(), collective.type());
    prepare(collective.participants(), collective.tag(), collective.input(), collective.output());
  }

  /**
   * Gets ready to run the schedule that has been written. An input that overlaps the output is
   * copied first.
   *
   * @param tag differs from that of every other collective that is under way among these
   *     participants
   */
  public void prepare(Participants participants, int tag, Memory input, Memory output) {
    this.participants = participants;
    this.tag = tag;
    this.input = input;
    this.output = output;
    long used = schedule.inputBytesUsed();
    boolean overlaps = input.mayOverlap(used, output, schedule.outputBytesUsed());
    scratch.reserve(schedule.scratchBytes() + (overlaps ? used : 0));
    if (overlaps) {
      this.input = scratch.memory().slice(schedule.scratchBytes(), used);
      Memory.copy(input, 0, this.input, 0, used);
    }
  }

  @Override
  public boolean isMet() {
    assert !released : RELEASED;
    return done;
  }

  @Override
  public void describe(WaitDescription description) {
    description.inCollective(requireNonNull(participants).envelope(0, tag));
    if (persistent != null) {
      persistent.describe(description);
    }
    receives.forEach(receive -> receive.describe(description));
    sends.forEach(send -> send.describe(description));
  }

  @Override
  public int blockedBy(FinalizeQuery query) {
    return Stream.concat(receives.stream(), sends.stream())
        .mapToInt(transfer -> transfer.blockedBy(query))
        .max()
        .orElse(FinalizeQuery.NOBODY);
  }

  @Override
  protected boolean callsProgram() {
    return callsProgram;
  }

  @Override
  protected void advance(Protocol protocol) {
    for (; next < schedule.length(); next++) {
      ScheduleStep step = schedule.step(next);
      switch (step.kind) {
        case SEND -> send(protocol, requireNonNull(participants), step);
        case RECEIVE -> receive(protocol, step, step.to, null);
        case COPY ->
            Memory.copy(
                memory(step.from),
                Schedule.offset(step.from),
                memory(step.to),
                Schedule.offset(step.to),
                step.length);
        case COMBINE -> combine(step);
        case BEGIN_RECEIVE_COMBINE -> beginReceiveCombine(protocol, step);
        case FINISH_RECEIVE_COMBINE -> finishReduction(step);
        case AWAIT -> {
          if (!releaseCompleted()) {
            return;
          }
        }
      }
    }
    done = releaseCompleted();
    if (done) {
      stop();
      if (released) {
        recycle();
      }
    }
  }

  @Override
  public @Nullable CallException error() {
    assert !released : RELEASED;
    checkBuffers();
    return error;
  }

  private void checkBuffers() {
    if (!input.isAlive() || !output.isAlive()) {
      fail(
          new CallException(
              ErrorClass.BUFFER, "a buffer's arena was closed before the request was completed"));
    }
  }

  private void fail(CallException own) {
    if (error == null) {
      error = own;
      relayed =
          new CallException(
              own.errorClass(),
              "the call failed on rank "
                  + requireNonNull(participants).rank()
                  + ": "
                  + own.getMessage());
    }
  }

  @Override
  public void cancel() {
    throw new CallException(
        ErrorClass.REQUEST, "the request is a collective's, which cannot be cancelled");
  }

  @Override
  public void release() {
    assert !released : RELEASED;
    released = true;
    if (done) {
      recycle();
    }
  }

  private void recycle() {
    input = Memory.NONE;
    output = Memory.NONE;
    schedule = ownSchedule;
    persistent = null;
    if (callsProgram || type instanceof DerivedType) { // or the pool would keep them alive
      use(PredefinedOp.SUM, Primitive.BYTE);
    }
    scratch.trim();
    pool.giveBack(this);
  }

  long scratchBytes() {
    return scratch.memory().size();
  }

  void freeScratch() {
    scratch.free();
  }

  private void send(Protocol protocol, Participants addressing, ScheduleStep step) {
    int peer = addressing.peer(step.peer);
    long envelope = addressing.envelope(step.peer, tag);
    Memory from = memory(step.from);
    long offset = Schedule.offset(step.from);
    checkBuffers();
    if (relayed != null) {
      sends.addLast(protocol.sendFailure(peer, envelope, addressing.rank(), relayed));
    } else if (!protocol.sendAtOnce(peer, envelope, addressing.rank(), from, offset, step.length)) {
      sends.addLast(
          protocol.send(peer, envelope, addressing.rank(), from, offset, step.length, false));
    }
  }

  private void receive(
      Protocol protocol, ScheduleStep step, long to, @Nullable StreamingReduction interceptor) {
    Participants addressing = requireNonNull(participants);
    receives.addLast(
        protocol.receive(
            addressing.peer(step.peer),
            addressing.envelope(addressing.rank(), tag),
            step.peer,
            memory(to),
            Schedule.offset(to),
            step.length,
            interceptor));
  }

  private void beginReceiveCombine(Protocol protocol, ScheduleStep step) {
    beginReduction(step, step.oursFirst);
    receive(
        protocol, step, step.operand, !step.overlapsSend || releaseCompleted() ? reduction : null);
  }

  private void beginReduction(ScheduleStep step, boolean oursFirst) {
    reduction.begin(
        memory(step.from),
        Schedule.offset(step.from),
        memory(step.to),
        Schedule.offset(step.to),
        oursFirst);
  }

  private void finishReduction(ScheduleStep step) {
    try {
      reduction.finish(
          memory(step.operand), Schedule.offset(step.operand), error == null ? step.length : 0);
    } catch (CallException e) {
      fail(e);
    }
  }

  private void combine(ScheduleStep step) {
    beginReduction(step, true);
    finishReduction(step);
  }

  /** Releases the transfers that are complete, and returns whether that was all of them. */
  private boolean releaseCompleted() {
    while (!receives.isEmpty() && isDone(receives.getFirst())) {
      Transfer receive = receives.removeFirst();
      if (receive.failure() != null && error == null) {
        error = receive.failure();
        relayed = error;
      } else if (receive.messageLength() != receive.capacity()) {
        fail(mismatch(receive));
      }
      receive.release();
    }
    while (receives.isEmpty() && !sends.isEmpty() && isDone(sends.getFirst())) {
      sends.removeFirst().release();
    }
    return receives.isEmpty() && sends.isEmpty();
  }

  private static CallException mismatch(Transfer receive) {
    return new CallException(
        receive.messageLength() > receive.capacity() ? ErrorClass.TRUNCATE : ErrorClass.COUNT,
        "rank "
            + receive.source()
            + " sent "
            + receive.messageLength()
            + " bytes where this rank expected "
            + receive.capacity()
            + "; every rank must make the same call, with the same count and datatype");
  }

  private Memory memory(long address) {
    long space = Schedule.space(address);
    return space == Schedule.INPUT ? input : space == Schedule.OUTPUT ? output : scratch.memory();
  }
}
