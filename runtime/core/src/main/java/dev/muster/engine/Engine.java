package dev.muster.engine;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.Reporter;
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
import dev.muster.engine.protocol.Protocol;
import dev.muster.engine.protocol.Transfer;
import dev.muster.engine.protocol.UnexpectedMessage;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.FabricRouter;
import dev.muster.memory.Memory;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The entry to one rank's messaging. Any thread may call it, and that thread makes the progress.
 * Its guard refuses a second thread, until the engine is {@linkplain #enableThreads shared}: from
 * then on it is a lock. A program that stays away from MPI has its progress made for it, a few
 * times a second, so that no other rank's local call depends on it. Once a fabric has failed, every
 * call fails with the same cause.
 */
public final class Engine {
  private final Protocol protocol;
  private final ProgressLoop loop;
  private final EngineGuard guard;
  private final Set<Runnable> finalizeHooks = new LinkedHashSet<>();

  /** Takes the credit that each peer starts with for sending to this rank. */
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

  /** What lets other threads see a wait. */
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
   * Makes progress without delay also while no thread is in a call, until each {@code serve(true)}
   * has had its {@code serve(false)}.
   */
  public void setAsyncProgress(boolean serving) {
    if (serving) {
      guard.useLock();
    }
    run(_ -> guard.addAsyncProgressUsers(serving ? 1 : -1));
  }

  /** As {@code serve(true)}, for a task. It takes effect within a fraction of a second. */
  public void requestAsyncProgress() {
    guard.addAsyncProgressUsers(1);
  }

  /** What is run within the engine when the program calls Finalize. Only for use within it. */
  public Set<Runnable> finalizeHooks() {
    return finalizeHooks;
  }

  /** Lets peers that wait for this rank learn that the program will start nothing more. */
  public void beginFinalize() {
    run(
        _ -> {
          finalizeHooks.forEach(Runnable::run);
          protocol.finalizedPeers().beginFinalize();
        });
  }

  /** Polls one more fabric from now on. Only for work within {@link #run} or {@link #get}. */
  public void addFabric(Fabric fabric) {
    loop.add(fabric);
  }

  /** See {@link Protocol#send}, and for the note {@link Protocol#annotate}. */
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

  /** See {@link Protocol#receive}. */
  public Transfer receive(int peer, long envelope, int source, Memory memory, long capacity) {
    return receive(PeerGroup.UNKNOWN, peer, envelope, source, memory, capacity);
  }

  /** As above, with the peers that a wildcard stands for. */
  public Transfer receive(
      PeerGroup senders, int peer, long envelope, int source, Memory memory, long capacity) {
    enter();
    try {
      Transfer receive = protocol.receive(peer, envelope, source, memory, 0, capacity);
      receive.senders = senders;
      return receive;
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** A transfer of nothing from {@code source}, which is already complete. */
  public Transfer completed(int source) {
    enter();
    try {
      return protocol.completed(source);
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** See {@link Operation#release}. */
  public void release(Operation operation) {
    if (Operation.DONE.equals(operation)) {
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

  /** Met while there is a message that a receive would match. */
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
   * Works on the protocol, or on what tasks share, with nothing else going on. It must not wait.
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

  /** As above, for requests of the program's, which another of its threads may cancel. */
  public void awaitRequests(WaitCondition condition) {
    await(condition, !(condition instanceof Task));
  }

  private void await(WaitCondition condition, boolean cancellable) {
    if (Operation.DONE.equals(condition)) {
      return;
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

  /** Whether the condition is met, after the progress that needs no waiting if it was not. */
  public boolean test(WaitCondition condition) {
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

  /** Makes the progress that needs no waiting. */
  public void poll() {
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

  /** Passes the guard, to use what it protects without a lambda. {@link #leave} must follow. */
  public void enter() {
    guard.enter();
  }

  /** For a thread that looks on. It cannot tell once the engine is shared. */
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
