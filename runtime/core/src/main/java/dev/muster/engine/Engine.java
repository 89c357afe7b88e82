package dev.muster.engine;

import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.Locator;
import dev.muster.diagnosis.Reporter;
import dev.muster.fabric.Fabric;
import dev.muster.fabric.Network;
import dev.muster.memory.Memory;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The entry to one rank's messaging. Any thread may call it, and that thread makes the progress.
 * Its guard refuses a second thread, until the engine is {@linkplain #share shared}: from then on
 * it is a lock. A program that stays away from MPI has its progress made for it, a few times a
 * second, so that no other rank's local call depends on it. Once a fabric has failed, every call
 * fails with the same cause.
 */
public final class Engine {
  private final Protocol protocol;
  private final Progress progress;
  private final Guard guard;
  private final Set<Runnable> beforeFinalize = new LinkedHashSet<>();

  /** Takes the credit that each peer starts with for sending to this rank. */
  public Engine(
      int self,
      Network network,
      long creditGiven,
      Patience patience,
      Reporter reporter,
      Locator locator,
      Scheduler scheduler) {
    this.protocol = new Protocol(self, network, creditGiven);
    this.progress = new Progress(protocol, network, patience, locator, scheduler);
    this.guard = new Guard(progress, reporter);
    guard.start();
  }

  /** What lets other threads see a wait. */
  public Lookout lookout() {
    return progress.lookout();
  }

  /**
   * Lets threads call at the same time from now on. No call may be under way.
   *
   * @param areSeveral whether the program has more than one thread just now
   */
  public void share(BooleanSupplier areSeveral) {
    guard.useLock();
    run(_ -> guard.allowThreads(areSeveral));
  }

  /**
   * Makes progress without delay also while no thread is in a call, until each {@code serve(true)}
   * has had its {@code serve(false)}.
   */
  public void serve(boolean serving) {
    if (serving) {
      guard.useLock();
    }
    run(_ -> guard.addServices(serving ? 1 : -1));
  }

  /** As {@code serve(true)}, for a task. It takes effect within a fraction of a second. */
  public void serveSoon() {
    guard.addServices(1);
  }

  /** What is run within the engine when the program calls Finalize. Only for use within it. */
  public Set<Runnable> beforeFinalize() {
    return beforeFinalize;
  }

  /** Lets peers that wait for this rank learn that the program will start nothing more. */
  public void beginFinalize() {
    run(
        _ -> {
          beforeFinalize.forEach(Runnable::run);
          protocol.finalizedPeers().beginFinalize();
        });
  }

  /** Polls one more fabric from now on. Only for work within {@link #run} or {@link #get}. */
  public void add(Fabric fabric) {
    progress.add(fabric);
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
        progress.drain(); // a rank that only sends has not seen the credit that came back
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
  public <S> @Nullable S peek(long envelope, int source, Receipt<S> receipt) {
    enter();
    try {
      Arrival message = protocol.peek(envelope, source);
      return message == null ? null : message.status(receipt);
    } finally {
      leave();
    }
  }

  /** Met while there is a message that a receive would match. */
  public Condition arrivalOf(PeerGroup senders, int peer, long envelope, int source) {
    return new Condition() {
      @Override
      public boolean isMet() {
        return protocol.peek(envelope, source) != null;
      }

      @Override
      public void describe(Wait wait) {
        wait.add(false, peer, envelope);
      }

      @Override
      public int blockedBy(Inquiry inquiry) {
        return inquiry.ifSendsNoMore(peer, senders);
      }
    };
  }

  /** Advances a task for the first time, and hands it to the progress loop. */
  public void start(Task task) {
    enter();
    try {
      progress.start(task);
    } catch (DiagnosedException e) {
      throw failed(e.diagnosis());
    } finally {
      leave();
    }
  }

  /** Has a task advanced soon. Any thread may call this at any time. */
  public void wake(Task task) {
    progress.wake(task);
  }

  /**
   * Fails the wait that is under way, or else the next one. Any thread may call this at any time.
   */
  public void interrupt(Diagnosis cause) {
    progress.interrupt(cause);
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
  public void await(Condition condition) {
    await(condition, false);
  }

  /** As above, for requests of the program's, which another of its threads may cancel. */
  public void awaitRequests(Condition condition) {
    await(condition, !(condition instanceof Task));
  }

  private void await(Condition condition, boolean cancellable) {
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
            progress.drain();
          }
          return question.getAsBoolean();
        });
  }

  /** Whether the condition is met, after the progress that needs no waiting if it was not. */
  public boolean test(Condition condition) {
    enter();
    try {
      if (!condition.isMet()) {
        progress.drain();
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
      progress.drain();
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
