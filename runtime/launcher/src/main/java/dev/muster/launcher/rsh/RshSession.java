package dev.muster.launcher.rsh;

import static java.util.Objects.requireNonNull;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.KernelRandom;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.os.SignalHandlers;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.ControlMessage.RunCommand;
import dev.muster.launcher.protocol.ControlReceiver;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.settings.Settings;
import java.io.File;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Carries this process's streams and signals to a command on another host, and its exit back. */
final class RshSession implements ControlReceiver {
  private static final int WINDOW_BYTES = 1 << 20;

  /** How soon a stream that another process has made non-blocking is tried again. */
  private static final long RETRY_NANOS = 5_000_000;

  private final RunCommand request;
  private final Settings settings;
  private final boolean readsInput;

  /** What happens in the order of the output, on the thread that writes it. */
  private final BlockingQueue<Runnable> ordered = new LinkedBlockingQueue<>();

  private final Semaphore inputTaken = new Semaphore(0);
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
  private final CompletableFuture<Void> linked = new CompletableFuture<>();
  private final AtomicBoolean interrupted = new AtomicBoolean();
  private volatile @Nullable ControlLink link;

  RshSession(RunCommand request, Settings settings, boolean readsInput) {
    this.request = request;
    this.settings = settings;
    this.readsInput = readsInput;
  }

  @Override
  public void connected(ControlLink agent) {
    link = agent;
    agent.send(request);
    int seconds = (int) settings.hostTimeout().limit().toSeconds();
    agent.send(new ControlMessage.Lease(KernelRandom.uniqueName(), seconds));
    agent.send(new ControlMessage.OutputCredit(WINDOW_BYTES));
    linked.complete(null);
  }

  @Override
  public void received(ControlMessage message) {
    switch (message) {
      case ControlMessage.Output output -> ordered.add(() -> write(output));
      case ControlMessage.InputTaken _ -> inputTaken.release();
      case ControlMessage.CommandExited(int code) -> ordered.add(() -> exitCode.complete(code));
      case ControlMessage.Failed(JobFailure failure, boolean _) ->
          fail(new DiagnosedException(failure.diagnosis()));
      case ControlMessage.AgentSignalled(int signal) ->
          lost("it was stopped by " + Signal.describe(signal));
      default -> {}
    }
  }

  @Override
  public void lost(String cause) {
    String evidence = "Lost the agent on " + request.host() + ": " + cause + ".";
    fail(new DiagnosedException(JobFailure.AGENT_LOST, evidence, ""));
  }

  private void fail(DiagnosedException failure) {
    ordered.add(() -> exitCode.completeExceptionally(failure));
  }

  /**
   * Returns the command's exit code once its output is written. The process must then exit, which
   * ends the command if it still runs.
   */
  int run() throws InterruptedException {
    linked.join();
    for (Signal signal : List.of(Signal.TERM, Signal.INT, Signal.HUP)) {
      SignalHandlers.handleUnlessIgnored(signal, () -> interrupt(signal));
    }
    SignalHandlers.handle(
        Signal.USR1, () -> send(new ControlMessage.ForwardSignal(Signal.USR1.number())));
    Thread.ofPlatform().name("input").daemon().start(this::sendInput);
    Thread.ofPlatform().name("output").daemon().start(this::runOrdered);
    try {
      return exitCode.get();
    } catch (ExecutionException failed) {
      throw (DiagnosedException) requireNonNull(failed.getCause());
    }
  }

  private void interrupt(Signal signal) {
    send(new ControlMessage.ForwardSignal(signal.number()));
    long grace = interrupted.getAndSet(true) ? 0 : settings.gracePeriod().toMillis();
    var _ = exitCode.completeOnTimeout(128 + signal.number(), grace, TimeUnit.MILLISECONDS);
  }

  private void runOrdered() {
    try {
      while (!exitCode.isDone()) {
        ordered.take().run();
      }
    } catch (InterruptedException ending) {
      Thread.currentThread().interrupt();
    }
  }

  private void write(ControlMessage.Output output) {
    Descriptor stream = Descriptor.standard(output.stderr() ? 2 : 1);
    for (int done = 0; done < output.bytes().length; ) {
      int count = stream.write(output.bytes(), done);
      if (count < 0) {
        if (new File("/proc/self/fd/" + stream.number()).isFile()) {
          String name = output.stderr() ? "stderr" : "stdout";
          exitCode.completeExceptionally(
              new DiagnosedException("OutputFailed", "Cannot write to " + name + ".", ""));
        }
        exitCode.complete(128 + Signal.PIPE.number());
        return;
      }
      if (count == 0) {
        LockSupport.parkNanos(RETRY_NANOS);
      }
      done += count;
    }
    send(new ControlMessage.OutputCredit(output.bytes().length));
  }

  private void sendInput() {
    Descriptor stdin = Descriptor.standard(0);
    for (byte[] bytes = readsInput ? stdin.read() : null; bytes != null; bytes = stdin.read()) {
      if (bytes.length == 0) {
        LockSupport.parkNanos(RETRY_NANOS);
      } else {
        send(new ControlMessage.Input(bytes));
        inputTaken.acquireUninterruptibly();
      }
    }
    send(new ControlMessage.Input(new byte[0]));
  }

  private void send(ControlMessage message) {
    requireNonNull(link).send(message);
  }
}
