package dev.muster.launcher.output;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.Signal;
import dev.muster.launcher.protocol.ControlMessage.Output;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.os.ThisHost;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;

/** This process's stdin, stdout and stderr, on threads of their own so that the job never waits. */
public final class StandardStreams implements JobTerminal {
  private final OutputMerger merger;
  private final StandardInput stdin = new StandardInput();
  private final ExecutorService writer = thread("output");
  private final ExecutorService reader = thread("input");

  /** Reports have their own thread, because a slow reader of the output blocks the writer. */
  private final ExecutorService reporter = thread("reports");

  private final Executor jobThread;
  private final Consumer<byte[]> onInput;
  private final Consumer<JobFailure> onFailure;
  private Optional<ReportFile> reportFile = Optional.empty();
  private Optional<ReportLines> reportLines = Optional.empty();
  private volatile boolean reads;
  private int unwritten;

  public StandardStreams(
      IntFunction<String> labels,
      Executor jobThread,
      Consumer<byte[]> onInput,
      Consumer<JobFailure> onFailure) {
    merger =
        new OutputMerger(
            new FileOutputStream(FileDescriptor.out).getChannel(),
            new FileOutputStream(FileDescriptor.err).getChannel(),
            labels);
    this.jobThread = jobThread;
    this.onInput = onInput;
    this.onFailure = onFailure;
  }

  /**
   * Enables stdin, and reports if they are wanted. Only the user's own program gets these, and a
   * fabric check does not.
   */
  public void open(Optional<ReportFile> reportFile, boolean wantsReports) {
    reads = true;
    this.reportFile = reportFile;
    if (reportFile.isEmpty() && wantsReports) {
      reportLines = Optional.of(new ReportLines());
    }
  }

  @Override
  public void write(Output output, Runnable written) {
    print(reportLines.isPresent() ? reportLines.get().escape(output) : output, written);
  }

  private void print(Output output, Runnable written) {
    unwritten++;
    writer.execute(
        () -> {
          try {
            merger.write(output);
          } catch (IOException broken) {
            String stream = output.stderr() ? "stderr" : "stdout";
            String evidence = "Cannot write to " + stream + ": " + broken.getMessage() + ".";
            // This happens after "| head", where scripts expect the code of a program that SIGPIPE
            // killed.
            int code = "Broken pipe".equals(broken.getMessage()) ? 128 + Signal.PIPE.number() : 1;
            JobFailure failure =
                JobFailure.ofJob(new Diagnosis("OutputFailed", evidence, ""), code);
            jobThread.execute(() -> onFailure.accept(failure));
          }
          jobThread.execute(
              () -> {
                unwritten--;
                written.run();
              });
        });
  }

  @Override
  public void say(String text) {
    write(OutputMerger.note(text), () -> {});
  }

  @Override
  public void report(Supplier<String> json) {
    if (reportFile.isPresent()) {
      ReportFile file = reportFile.get();
      unwritten++;
      String line = json.get();
      reporter.execute(() -> append(file, line));
    } else if (reportLines.isPresent()) {
      print(ReportLines.of(json.get()), () -> {});
    }
  }

  private void append(ReportFile file, String json) {
    try {
      file.append(json);
    } catch (IOException unwritable) {
      jobThread.execute(
          () -> say("warning: Cannot write a report: " + unwritable.getMessage() + "."));
    }
    jobThread.execute(() -> unwritten--);
  }

  @Override
  public String host() {
    return ThisHost.name();
  }

  @Override
  public boolean hasPendingOutput() {
    return unwritten > 0;
  }

  @Override
  public void readInput() {
    reader.execute(
        () -> {
          try {
            byte[] bytes = reads ? stdin.read() : new byte[0];
            jobThread.execute(() -> onInput.accept(bytes));
          } catch (IOException broken) {
            String evidence = "Cannot read stdin: " + broken.getMessage() + ".";
            JobFailure failure = JobFailure.ofJob(new Diagnosis("InputFailed", evidence, ""), 1);
            jobThread.execute(() -> onFailure.accept(failure));
          }
        });
  }

  /** Ends a read that is under way, for which the JVM would hold up its exit. */
  public void stopReading() {
    reader.shutdownNow();
  }

  private static ExecutorService thread(String name) {
    return Executors.newSingleThreadExecutor(Thread.ofPlatform().name(name).daemon().factory());
  }
}
