package dev.muster.launcher.pmi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.protocol.Limits;
import dev.muster.settings.SpawnRequest;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * One rank's session with the PMI-1 server. It takes each request line, and returns what the agent
 * must do about it.
 */
public final class PmiSession {
  /** The answer to {@code barrier_in}, once every rank has sent it. */
  public static final String BARRIER_OUT = "cmd=barrier_out";

  /** What a request asks of the agent. */
  public sealed interface Action {
    record Reply(String line) implements Action {}

    /** Store the value for the whole job, then reply. */
    record Publish(String key, String value, String reply) implements Action {}

    /** Look the key up, then reply with {@link PmiSession#answer}. */
    record Fetch(String key) implements Action {}

    /** Pass the line to mpiexec, which replies. */
    record Relay(String line) implements Action {}

    record EnterBarrier() implements Action {}

    /** End the job. The evidence is the rest of a sentence that begins with the rank's name. */
    record FailJob(int exitCode, Diagnosis diagnosis) implements Action {}
  }

  /** How far the rank has got. */
  public enum Phase {
    BEFORE_INIT,
    INITIALIZED,
    FINALIZED
  }

  private final String job;
  private final int size;
  private final int appNumber;
  private final StringBuilder spawn = new StringBuilder();
  private Phase phase = Phase.BEFORE_INIT;

  public PmiSession(String job, int size, int appNumber) {
    this.job = job;
    this.size = size;
    this.appNumber = appNumber;
  }

  public Phase phase() {
    return phase;
  }

  public Action handle(String line) {
    Map<String, String> request = fields(line);
    String command = request.getOrDefault("cmd", "");
    return switch (command) {
      case "init" -> init(request.getOrDefault("pmi_version", "1"));
      case "get_maxes" ->
          new Action.Reply(
              "cmd=maxes rc=0 kvsname_max=256 keylen_max="
                  + Limits.PMI_KEY_LENGTH
                  + " vallen_max="
                  + Limits.PMI_VALUE_LENGTH);
      case "get_appnum" -> new Action.Reply("cmd=appnum rc=0 appnum=" + appNumber);
      case "get_universe_size" -> new Action.Reply("cmd=universe_size rc=0 size=" + size);
      case "get_my_kvsname" -> new Action.Reply("cmd=my_kvsname rc=0 kvsname=" + job);
      case "put" -> put(request.getOrDefault("key", ""), request.getOrDefault("value", ""));
      case "get" -> new Action.Fetch(request.getOrDefault("key", ""));
      case "barrier_in" -> new Action.EnterBarrier();
      case "abort" -> abort(request.getOrDefault("exitcode", ""));
      case "finalize" -> {
        phase = Phase.FINALIZED;
        yield new Action.Reply("cmd=finalize_ack");
      }
      case "publish_name", "unpublish_name", "lookup_name" -> new Action.Relay(line);
      case SpawnRequest.COMMAND ->
          spawn(request.getOrDefault("text", ""), request.containsKey("more"));
      default ->
          request.containsKey("mcmd")
              ? violation(
                  "called MPI_Comm_spawn, which this mpiexec supports only for Muster's library.")
              : violation(
                  "sent \""
                      + line.substring(0, Math.min(line.length(), 80))
                      + "\" on PMI_FD, which is not a PMI-1 request.");
    };
  }

  /** What to do about a line of more than {@link Limits#PMI_LINE_BYTES}. */
  public static Action.FailJob lineTooLong() {
    return violation("sent a PMI line of more than " + Limits.PMI_LINE_BYTES + " bytes.");
  }

  /** The words of a line that have the form key=value. */
  public static Map<String, String> fields(String line) {
    Map<String, String> fields = new HashMap<>();
    for (String word : line.strip().split(" ", -1)) {
      int equals = word.indexOf('=');
      if (equals > 0) {
        fields.putIfAbsent(word.substring(0, equals), word.substring(equals + 1));
      }
    }
    return fields;
  }

  private Action init(String version) {
    if (!version.equals("1")) {
      return violation("asked for a version of PMI other than 1, the one this mpiexec speaks.");
    }
    phase = Phase.INITIALIZED;
    return new Action.Reply("cmd=response_to_init pmi_version=1 pmi_subversion=1 rc=0");
  }

  private Action spawn(String piece, boolean more) {
    if (spawn.length() + piece.length() > SpawnRequest.MAX_CHARS) {
      return violation("asked for a spawn of more than " + SpawnRequest.MAX_CHARS + " bytes.");
    }
    spawn.append(piece);
    if (more) {
      return new Action.Reply(spawned(Optional.empty()));
    }
    String whole = "cmd=" + SpawnRequest.COMMAND + " text=" + spawn;
    spawn.setLength(0);
    return new Action.Relay(whole);
  }

  /** The reply to a spawn. */
  public static String spawned(Optional<String> error) {
    return "cmd="
        + SpawnRequest.RESULT
        + error.map(text -> " rc=-1 error=" + URLEncoder.encode(text, UTF_8)).orElse(" rc=0");
  }

  private static Action put(String key, String value) {
    if (key.isEmpty() || key.length() > Limits.PMI_KEY_LENGTH) {
      return new Action.Reply("cmd=put_result rc=-1 msg=invalid_key_length");
    }
    if (value.length() > Limits.PMI_VALUE_LENGTH) {
      return new Action.Reply("cmd=put_result rc=-1 msg=value_too_long");
    }
    return new Action.Publish(key, value, "cmd=put_result rc=0 msg=success");
  }

  /** The reply to a {@code get}. */
  public static String answer(Optional<String> value) {
    return value.isEmpty()
        ? "cmd=get_result rc=-1 msg=key_not_found value=unknown"
        : "cmd=get_result rc=0 msg=success value=" + value.get();
  }

  private static Action abort(String text) {
    return abort(text.matches("-?\\d{1,18}") ? Long.parseLong(text) : 1);
  }

  /** What to do about a rank's MPI_Abort. */
  public static Action.FailJob abort(long code) {
    // Only a code's low byte reaches the shell, and an abort must never look like success.
    int low = (int) (code & 0xff);
    return new Action.FailJob(
        low == 0 ? 1 : low,
        new Diagnosis("RankAborted", "aborted the job with code " + code + ".", ""));
  }

  private static Action.FailJob violation(String evidence) {
    return new Action.FailJob(1, new Diagnosis("BadPmiRequest", evidence, ""));
  }
}
