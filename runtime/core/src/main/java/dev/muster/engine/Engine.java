package dev.muster.engine;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.Reporter;
import dev.muster.engine.matching.Envelope;
import dev.muster.engine.operation.FinalizeQuery;
import dev.muster.engine.operation.Operation;
import dev.muster.engine.operation.PeerGroup;
import dev.muster.engine.operation.StatusFactory;
import dev.muster.engine.operation.WaitCondition;
import dev.muster.engine.operation.WaitDescription;
import dev.muster.engine.progress.EngineGuard;
import dev.muster.engine.progress.IdleStrategy;
import dev.muster.engine.progress.ProgressLoop;
import dev.muster.engine.progress.Task;
import dev.muster.engine.progress.ThreadScheduler;
import dev.muster.engine.progress.WaitMonitor;
import dev.muster.engine.protocol.NativePeers;
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.engine.protocol.UnexpectedMessage;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FabricRouter;
import dev.muster.fabric.Link;
import dev.muster.fabric.NextFrame;
import dev.muster.memory.Memory;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The entry to one rank's messaging. Any thread may call it, and the calling thread makes the
 * progress. A second thread that calls at the same time is refused, unless {@link #enableThreads}
 * has been called.
 *
 * <p>While the program makes no MPI call, a background thread makes progress a few times a second,
 * so that no other rank's local call depends on this program. Once a fabric has failed, every call
 * fails with the same cause.
 *
 * <p>Code runs <em>within the engine</em> if it has passed the {@link EngineGuard}: a task, the
 * work given to {@link #run} or {@link #get}, or what lies between {@link #enter} and {@link
 * #leave}.
 */
public final class Engine {
  /** After so many calls that have read one peer alone, the frames of all others are taken in. */
  private static final int DIRECT_CALLS_PER_DRAIN = 256;

  private final Protocol protocol;
  private final ProgressLoop loop;
  private final EngineGuard guard;
  private final Set<Runnable> finalizeHooks = new LinkedHashSet<>();

  private int directCalls;

  /** See {@link #setProgramPoll}. It is null in almost every program. */
  private volatile @Nullable BooleanSupplier programPoll;

  /**
   * Creates the engine, and starts its background thread.
   *
   * @param creditGiven the bytes of eager messages that each peer may send before this rank
   *     receives any
   */
  public Engine(
      int self,
      FabricRouter router,
      long creditGiven,
      IdleStrategy idleStrategy,
      Reporter reporter,
      CallSiteLocator locator,
      ThreadScheduler scheduler) {
    this.protocol = new Protocol(self, router, creditGiven);
    this.loop = new ProgressLoop(protocol, router, idleStrategy, locator, scheduler);
    this.guard = new EngineGuard(loop, reporter);
    guard.start();
  }

  /** The means by which other threads learn what this rank waits for. */
  public WaitMonitor waitMonitor() {
    return loop.waitMonitor();
  }

  /**
   * Lets threads call at the same time from now on. No call may be under way.
   *
   * @param areSeveral whether the program has more than one thread just now
   */
  public void enableThreads(BooleanSupplier areSeveral) {
    guard.useLock();
    run(_ -> guard.allowThreads(areSeveral));
  }

  /**
   * Turns asynchronous progress on or off. While it is on, a background thread handles messages
   * without delay, even if no thread is in an MPI call. Calls are counted: it stays on until each
   * {@code true} has been followed by a {@code false}.
   */
  public void setAsyncProgress(boolean on) {
    if (on) {
      guard.useLock();
    }
    run(_ -> guard.addAsyncProgressUsers(on ? 1 : -1));
  }

  /**
   * As {@code setAsyncProgress(true)}, for code that is already within the engine. It takes effect
   * within a fraction of a second.
   */
  public void requestAsyncProgress() {
    guard.addAsyncProgressUsers(1);
  }

  /** The actions that run when the program calls Finalize. Use the set only within the engine. */
  public Set<Runnable> finalizeHooks() {
    return finalizeHooks;
  }

  /** Lets peers that wait for this rank learn that the program will start nothing more. */
  public void beginFinalize() {
    while (pollProgram()) {
      poll();
    }
    run(
        _ -> {
          finalizeHooks.forEach(Runnable::run);
          protocol.finalizedPeers().beginFinalize();
        });
  }

  /**
   * Lets native code send and receive by itself, whenever {@link #isFreeForNativeCode} and the
   * {@link NativePeers} allow. It returns how many times that code may poll for a message.
   *
   * @param flags the address of the two words by which that code passes the guard
   * @param takeOver posts the receives that native code holds, for progress in the background
   */
  public int shareWithNativeCode(long flags, Consumer<Protocol> takeOver) {
    run(_ -> guard.share(flags, () -> takeOver.accept(protocol)));
    return guard.pollsOfOnePeer();
  }

  public boolean isFreeForNativeCode() {
    return guard.isFree() && programPoll == null;
  }

  /** Polls one more fabric from now on. Only for work within {@link #run} or {@link #get}. */
  public void addFabric(Fabric fabric) {
    loop.add(fabric);
  }

  /**
   * Runs some of the program's calls while this rank's messages to itself go through a fabric. The
   * calls must leave nothing under way, and no other thread may make any.
   */
  public void withLoopback(Fabric fabric, Link link, Runnable calls) {
    Link usual =
        get(
            _ -> {
              loop.add(fabric);
              return protocol.replaceLinkToSelf(link);
            });
    try {
      calls.run();
    } finally {
      run(
          _ -> {
            loop.removeLast();
            protocol.replaceLinkToSelf(usual);
          });
    }
  }

  /**
   * Starts a send, as {@link Protocol#send} describes.
   *
   * @param note if not null, it is sent ahead of the message by {@link Protocol#annotate}
   * @return {@link Operation#DONE} if the message has left already
   */
  public Operation send(
      byte @Nullable [] note,
      int peer,
      long envelope,
      int source,
      Memory memory,
      long length,
      boolean synchronous) {
    enter();
    try {
      if (note == null
          && !synchronous
          && protocol.sendAtOnce(peer, envelope, source, memory, 0, length)) {
        return Operation.DONE;
      }
      if (protocol.lacksCredit(peer, length)) {
        loop.drain(); // a rank that only sends has not seen the credit that came back
      }
      if (note != null) {
        protocol.annotate(peer, note);
      }
      return protocol.send(peer, envelope, source, memory, 0, length, synchronous);
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /**
   * Receives a message as {@link Protocol#awaitMessage} allows, and returns its status. It returns
   * null if it has done nothing.
   */
  public <S> @Nullable S receiveDirectly(
      int peer, long envelope, int source, Memory memory, long capacity, StatusFactory<S> status) {
    if (programPoll != null || !memory.staysOpenInThisCall()) {
      return null;
    }
    enter();
    try {
      NextFrame message = protocol.awaitMessage(peer, envelope, source, beginDirectCall());
      if (message == null || message.length > capacity) {
        return null;
      }
      message.copyTo(memory, 0);
      protocol.received(peer, message);
      return status.of(source, Envelope.tag(message.word0), message.length);
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /**
   * Returns whether a transfer is complete, after trying {@link Protocol#receiveInPlace} if it is
   * not. Only for code within the engine. If this is false, the caller must wait in the usual way.
   */
  public boolean completesDirectly(Transfer transfer) {
    if (programPoll != null) {
      return false;
    }
    try {
      if (!transfer.isMet()) {
        protocol.receiveInPlace(transfer, beginDirectCall());
      }
      return transfer.isMet();
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    }
  }

  /** Runs a blocking call as far as it gets with no {@link Transfer}. */
  public void runDirectly(DirectCall call, int tag, Memory input, Memory output) {
    if (programPoll != null) {
      return;
    }
    enter();
    try {
      call.run(protocol, beginDirectCall(), tag, input, output);
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** Returns the polls that the call may make for each message. */
  private int beginDirectCall() {
    if (++directCalls == DIRECT_CALLS_PER_DRAIN) {
      directCalls = 0;
      loop.drain();
    }
    return guard.pollsOfOnePeer();
  }

  /** See {@link Protocol#receive}. */
  public Transfer receive(int peer, long envelope, int source, Memory memory, long capacity) {
    return receive(PeerGroup.UNKNOWN, peer, envelope, source, memory, capacity);
  }

  /**
   * Starts a receive that may be from any source.
   *
   * @param senders the peers that the wildcard stands for
   */
  public Transfer receive(
      PeerGroup senders, int peer, long envelope, int source, Memory memory, long capacity) {
    enter();
    try {
      Transfer receive = protocol.receive(peer, envelope, source, memory, 0, capacity);
      receive.setSenders(senders);
      return receive;
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** See {@link Operation#release}. */
  public void release(Operation operation) {
    if (operation instanceof Operation.Completed) {
      return;
    }
    enter();
    try {
      operation.release();
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** Describes the message that a receive would match now, if any. It makes no progress. */
  public <S> @Nullable S peek(long envelope, int source, StatusFactory<S> statusFactory) {
    enter();
    try {
      UnexpectedMessage message = protocol.peek(envelope, source);
      return message == null ? null : message.status(statusFactory);
    } finally {
      leave();
    }
  }

  /** Returns a condition that is met while there is a message that a receive would match. */
  public WaitCondition messageAvailable(PeerGroup senders, int peer, long envelope, int source) {
    return new WaitCondition() {
      @Override
      public boolean isMet() {
        return protocol.peek(envelope, source) != null;
      }

      @Override
      public void describe(WaitDescription description) {
        description.add(false, peer, envelope);
      }

      @Override
      public int blockedBy(FinalizeQuery query) {
        return query.ifSendsNoMore(peer, senders);
      }
    };
  }

  /** Advances a task for the first time, and hands it to the progress loop. */
  public void start(Task task) {
    enter();
    try {
      loop.start(task);
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** Has a task advanced soon. Any thread may call this at any time. */
  public void wake(Task task) {
    loop.wake(task);
  }

  /**
   * Fails the wait that is under way, or else the next one. Any thread may call this at any time.
   */
  public void interrupt(Diagnosis cause) {
    loop.interrupt(cause);
  }

  /**
   * Runs some work within the engine, where it may use the protocol and what tasks share, and
   * returns its result. The work must not wait.
   */
  public <T extends @Nullable Object> T get(Function<Protocol, T> work) {
    enter();
    try {
      return work.apply(protocol);
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** As {@link #get}, with no result. */
  public void run(Consumer<Protocol> work) {
    enter();
    try {
      work.accept(protocol);
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** Makes progress until the condition is met. */
  public void await(WaitCondition condition) {
    await(condition, false);
  }

  /**
   * Makes progress until the program's requests are complete, which another of its threads may
   * cancel meanwhile.
   */
  public void awaitRequests(WaitCondition condition) {
    await(condition, !(condition instanceof Task));
  }

  private void await(WaitCondition condition, boolean cancellable) {
    if (condition instanceof Operation.Completed) {
      return;
    }
    if (programPoll != null) {
      pollProgramUntil(condition);
    }
    enter();
    try {
      guard.await(condition, cancellable);
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /**
   * Adds work of the program's own to every wait and test, and to Finalize. The function runs
   * outside the engine, and returns whether it found any work. While it does, no wait sleeps.
   */
  public void setProgramPoll(BooleanSupplier poll) {
    programPoll = poll;
  }

  private boolean pollProgram() {
    BooleanSupplier poll = programPoll;
    return poll != null && poll.getAsBoolean();
  }

  @SuppressWarnings("ThreadPriorityCheck") // a yield only lends the CPU; nothing depends on it
  private void pollProgramUntil(WaitCondition condition) {
    while (pollProgram() && !holds(condition::isMet)) {
      Thread.yield();
    }
  }

  /** As {@link #test}, for a question about a fabric. */
  public boolean holds(BooleanSupplier question) {
    return get(
        _ -> {
          if (!question.getAsBoolean()) {
            loop.drain();
          }
          return question.getAsBoolean();
        });
  }

  /**
   * Returns whether the condition is met. If it is not at first, this makes what progress it can
   * without waiting, and looks again.
   */
  public boolean test(WaitCondition condition) {
    pollProgram();
    enter();
    try {
      if (!condition.isMet()) {
        loop.drain();
      }
      return condition.isMet();
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** Makes what progress it can without waiting. */
  public void poll() {
    pollProgram();
    enter();
    try {
      loop.drain();
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** Makes every later call, and every wait, fail with this message. No fabric is touched again. */
  public void close(String message) {
    guard.close(message);
  }

  /** Enters the engine without the lambda that {@link #run} needs. {@link #leave} must follow. */
  public void enter() {
    guard.enter();
  }

  /**
   * Whether a thread may be within the engine now. Any thread may ask. Once the guard is a lock,
   * the answer is always true.
   */
  public boolean mayBeEntered() {
    return guard.mayBeEntered();
  }

  public void leave() {
    guard.leave();
  }

  private CallException failed(Diagnosis cause) {
    return guard.fail(cause);
  }
}
