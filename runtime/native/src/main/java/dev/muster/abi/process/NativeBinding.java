package dev.muster.abi.process;

import static java.util.Objects.requireNonNull;

import dev.muster.communicator.Communicator;
import dev.muster.diagnosis.CallException;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.os.ProgramThreads;
import dev.muster.os.SignalMask;
import dev.muster.rank.ProgramCalls;
import dev.muster.rank.Rank;
import dev.muster.rank.WarmUp;
import dev.muster.session.Binding;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Describes a C or Fortran program to the core. */
final class NativeBinding implements Binding {
  /**
   * The rank's threads descend from this executor's thread. They inherit its signal mask, and so
   * receive none of the program's signals.
   */
  private final ThreadPoolExecutor startUpThread =
      new ThreadPoolExecutor(
          1,
          1,
          0,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(),
          Thread.ofPlatform().daemon().name("muster-start").factory());

  private volatile Runnable exitAction = () -> {};

  private volatile WarmUp.@Nullable CallsFactory commonCalls;

  void prepare(WarmUp.CallsFactory calls) {
    commonCalls = calls;
    startUpThread.prestartCoreThread();
  }

  @Override
  public String callPrefix() {
    return "MPI_";
  }

  @Override
  public CallSiteLocator locator() {
    return CallingThread.LOCATOR;
  }

  @Override
  public Rank runStartUp(Supplier<Rank> startUp) {
    CallingThread.becomeMain();
    try {
      return CompletableFuture.supplyAsync(startUp, startUpThread).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof CallException cause ? cause : e;
    } finally {
      startUpThread.shutdown();
    }
  }

  /** The executor serves only the first start. A later one is a session's after MPI_Finalize. */
  @Override
  public void beginStartUp(Runnable startUp) {
    if (startUpThread.isShutdown()) {
      Binding.super.beginStartUp(startUp);
    } else {
      CallingThread.becomeMain();
      startUpThread.execute(startUp);
      startUpThread.shutdown();
    }
  }

  /** A thread that inherited the program's mask would take the signals that it waits for. */
  @Override
  public void startThreads(Runnable action) {
    SignalMask.whileBlocked(action);
  }

  /** The JVM's shutdown hooks do not run when a C program exits. */
  @Override
  public void atExit(Runnable action) {
    exitAction = action;
    if (!Downcalls.callAtExit()) {
      action.run();
    }
  }

  void runExitAction() {
    exitAction.run();
  }

  @Override
  public WarmUp.Calls warmUpCalls(ProgramCalls wanted, Communicator first, Communicator second) {
    return requireNonNull(commonCalls).create(wanted, first, second);
  }

  @Override
  public ProgramCalls programCalls() {
    return Downcalls.programCalls();
  }

  @Override
  public boolean hasSeveralThreads() {
    return ProgramThreads.areSeveralInC();
  }

  @Override
  public void flushOutput() {
    Downcalls.flush();
  }

  @Override
  public void exit(int status) {
    Downcalls.exit(status);
  }
}
