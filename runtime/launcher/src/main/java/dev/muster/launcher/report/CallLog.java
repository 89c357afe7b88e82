package dev.muster.launcher.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.os.UnlinkedFile;
import dev.muster.launcher.output.ReportFile;
import dev.muster.launcher.protocol.ControlMessage;
import dev.muster.launcher.protocol.JobFailure;
import dev.muster.launcher.protocol.MessageCodec;
import dev.muster.settings.Setting;
import dev.muster.settings.Settings;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The file in which the calls of mpiexec tell their launcher how they go. Its first two lines name
 * the launcher's termination log and report file. Each further line has a call's pid, a word for
 * its kind, and a text.
 */
public final class CallLog implements AutoCloseable {
  /** Names the file to the launcher's command. */
  public static final String VARIABLE = "MUSTER_CALL_LOG";

  private static final String BEGAN = "began";
  private static final String REPORTED = "reported";
  private static final String ENDED = "ended";
  private static final int HEADER_LINES = 2;

  /** Takes what the calls have written. */
  public interface Listener {
    void began(int pid);

    /** Takes a line that is meant for the report file. */
    void reported(int pid, String json);

    void ended(int pid, JobOutcome outcome);
  }

  /** A call's end of the file. */
  record Writer(File file, String launchersTerminationLog, String launchersReportFile) {
    ReportFile reports() {
      return linesOf(REPORTED);
    }

    void end(JobOutcome outcome) {
      try {
        linesOf(ENDED).append(encode(outcome));
      } catch (IOException launcherIsGone) {
        // The call prints its diagnosis too.
      }
    }

    private ReportFile linesOf(String kind) {
      return new ReportFile(file, ProcessHandle.current().pid() + " " + kind + " ");
    }
  }

  private final UnlinkedFile file = new UnlinkedFile();
  private final InputStream in = new FileInputStream(file.path());
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final byte[] buffer = new byte[8192];
  private int headerLinesLeft = HEADER_LINES;

  /** Makes the file for the launcher that has this environment. */
  public CallLog(Map<String, String> environment) throws IOException {
    file.write(Settings.value(environment, Setting.TERMINATION_LOG) + "\n");
    file.write(Settings.value(environment, Setting.REPORT_FILE) + "\n");
  }

  public String path() {
    return file.path();
  }

  /** Returns nothing if there is no launcher, or if the call runs as another user. */
  static Optional<Writer> beginCall(Map<String, String> environment) {
    String path = environment.get(VARIABLE);
    if (path == null || !UnlinkedFile.isAt(path)) {
      return Optional.empty();
    }
    try (BufferedReader header =
        new BufferedReader(new InputStreamReader(new FileInputStream(path), UTF_8))) {
      Writer writer =
          new Writer(
              new File(path),
              Objects.requireNonNullElse(header.readLine(), ""),
              Objects.requireNonNullElse(header.readLine(), ""));
      writer.linesOf(BEGAN).append("");
      return Optional.of(writer);
    } catch (IOException unusable) {
      return Optional.empty();
    }
  }

  /** Hands on the lines that have been added since the last time. */
  public void read(Listener listener) throws IOException {
    for (int count = in.read(buffer); count > 0; count = in.read(buffer)) {
      for (int i = 0; i < count; i++) {
        if (buffer[i] != '\n') {
          line.write(buffer[i]);
          continue;
        }
        if (headerLinesLeft > 0) {
          headerLinesLeft--;
        } else {
          deliver(line.toString(UTF_8).split(" ", 3), listener);
        }
        line.reset();
      }
    }
  }

  private static void deliver(String[] words, Listener listener) {
    try {
      int pid = Integer.parseInt(words[0]);
      switch (words.length == 3 ? words[1] : "") {
        case BEGAN -> listener.began(pid);
        case REPORTED -> listener.reported(pid, words[2]);
        case ENDED -> listener.ended(pid, decode(words[2]));
        default -> {}
      }
    } catch (IllegalArgumentException cutShort) {
      // The file system was full, and the call counts as one that was killed.
    }
  }

  /** The first word lists the fabrics. Each other word is a message, in Base64. */
  private static String encode(JobOutcome outcome) {
    List<ControlMessage> messages = new ArrayList<>();
    outcome.failure().ifPresent(failure -> messages.add(new ControlMessage.Failed(failure, false)));
    outcome.warnings().forEach(warning -> messages.add(new ControlMessage.Warning(warning)));
    StringBuilder text = new StringBuilder(String.join(",", outcome.fabrics()));
    for (ControlMessage message : messages) {
      text.append(' ').append(Base64.getEncoder().encodeToString(MessageCodec.encode(message)));
    }
    return text.toString();
  }

  private static JobOutcome decode(String text) {
    String[] words = text.split(" ", -1);
    Optional<JobFailure> failure = Optional.empty();
    List<Diagnosis> warnings = new ArrayList<>();
    for (int i = 1; i < words.length; i++) {
      switch (MessageCodec.decode(Base64.getDecoder().decode(words[i]))) {
        case ControlMessage.Failed failed -> failure = Optional.of(failed.failure());
        case ControlMessage.Warning warning -> warnings.add(warning.diagnosis());
        default -> throw new IllegalArgumentException("an outcome holds another message");
      }
    }
    return new JobOutcome(
        failure, words[0].isEmpty() ? List.of() : List.of(words[0].split(",", -1)), warnings);
  }

  @Override
  public void close() throws IOException {
    try (file) {
      in.close();
    }
  }
}
