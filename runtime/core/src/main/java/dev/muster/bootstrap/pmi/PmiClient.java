package dev.muster.bootstrap.pmi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.settings.AbsentRanks;
import dev.muster.settings.SpawnRequest;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A client of PMI-1, the line protocol of Muster's agent and of MPICH's and Intel MPI's launchers.
 */
public final class PmiClient implements Pmi, NameService {
  /**
   * A spawn request is sent in pieces of this size, well within the longest line that an agent
   * accepts.
   */
  private static final int SPAWN_PIECE_CHARS = 4_000;

  private final BufferedReader input;
  private final OutputStream output;
  private final int rank;
  private final int size;
  private final String name;
  private volatile boolean allowsAbsentRanks;
  private volatile @Nullable String processMapping;

  public PmiClient(InputStream input, OutputStream output, int rank, int size) {
    this.input = new BufferedReader(new InputStreamReader(input, UTF_8));
    this.output = output;
    this.rank = rank;
    this.size = size;
    this.name = init();
  }

  /** For a connection that the process opened itself, on which it must first ask for its rank. */
  private PmiClient(Socket socket, int id) throws IOException {
    this.input = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
    this.output = socket.getOutputStream();
    ask("cmd=initack pmiid=" + id, "initack", "cmd");
    this.size = Integer.parseInt(read("set", "size"));
    this.rank = Integer.parseInt(read("set", "rank"));
    read("set", "debug");
    this.name = init();
  }

  /**
   * Connects to a launcher that gave {@code PMI_PORT} and {@code PMI_ID} in place of a socket.
   *
   * @param address {@code HOST:PORT}
   */
  public static PmiClient connect(String address, int id, Duration timeout) {
    try {
      int colon = address.lastIndexOf(':');
      Socket socket = new Socket();
      socket.connect(
          new InetSocketAddress(
              address.substring(0, Math.max(colon, 0)),
              Integer.parseInt(address.substring(colon + 1))),
          (int) timeout.toMillis());
      socket.setTcpNoDelay(true);
      socket.setSoTimeout((int) timeout.toMillis());
      PmiClient client = new PmiClient(socket, id);
      socket.setSoTimeout(0);
      return client;
    } catch (IOException | IllegalArgumentException e) {
      throw new DiagnosedException(
          "LauncherLost",
          "Cannot join the launcher at PMI_PORT=" + address + ": " + e.getMessage() + ".",
          "");
    }
  }

  private String init() {
    ask("cmd=init pmi_version=1 pmi_subversion=1", "response_to_init", "cmd");
    return ask("cmd=get_my_kvsname", "my_kvsname", "kvsname");
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int rank() {
    return rank;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int[] hosts() {
    String known = processMapping;
    if (known == null) {
      try {
        known = get(ProcessMapping.KEY);
      } catch (DiagnosedException unknownToTheLauncher) {
        known = "";
      }
      processMapping = known;
    }
    return ProcessMapping.parse(known, size);
  }

  @Override
  public int application() {
    return Math.max(0, Integer.parseInt(ask("cmd=get_appnum", "appnum", "appnum")));
  }

  @Override
  public void put(String key, String value) {
    ask("cmd=put kvsname=" + name + " key=" + key + " value=" + value, "put_result", "cmd");
  }

  @Override
  public String get(String key) {
    return ask("cmd=get kvsname=" + name + " key=" + key, "get_result", "value");
  }

  @Override
  public void barrier() {
    ask("cmd=barrier_in", "barrier_out", "cmd");
  }

  @Override
  public void allowAbsentRanks() {
    allowsAbsentRanks = size > 1;
  }

  @Override
  public BitSet absent() {
    return allowsAbsentRanks ? AbsentRanks.decode(get(AbsentRanks.KEY)) : new BitSet();
  }

  @Override
  public void rejoin() {
    init();
  }

  @Override
  public NameService names() {
    return this;
  }

  @Override
  public boolean publish(String service, String port) {
    String request = "cmd=publish_name service=" + escape(service) + " port=" + escape(port);
    return succeeded(exchange(request, "publish_result"));
  }

  @Override
  public boolean unpublish(String service) {
    return succeeded(exchange("cmd=unpublish_name service=" + escape(service), "unpublish_result"));
  }

  @Override
  public Optional<String> lookup(String service) {
    Map<String, String> reply =
        exchange("cmd=lookup_name service=" + escape(service), "lookup_result");
    return succeeded(reply) ? unescape(reply.get("port")) : Optional.empty();
  }

  @Override
  public synchronized Optional<String> spawn(String request) {
    for (int from = 0; ; from += SPAWN_PIECE_CHARS) {
      int to = Math.min(from + SPAWN_PIECE_CHARS, request.length());
      String more = to < request.length() ? " more=1" : "";
      String piece = "cmd=" + SpawnRequest.COMMAND + more + " text=" + request.substring(from, to);
      Map<String, String> reply = exchange(piece, SpawnRequest.RESULT);
      if (more.isEmpty()) {
        return unescape(reply.get("error"));
      }
    }
  }

  private static String escape(String text) {
    return URLEncoder.encode(text, UTF_8);
  }

  private static Optional<String> unescape(@Nullable String word) {
    return Optional.ofNullable(word).map(given -> URLDecoder.decode(given, UTF_8));
  }

  @Override
  public void abort(int exitCode) {
    try {
      write("cmd=abort exitcode=" + exitCode);
    } catch (IOException e) {
      throw lost(e);
    }
  }

  @Override
  public void leave() {
    ask("cmd=finalize", "finalize_ack", "cmd");
  }

  /** Sends a request that must succeed, and returns one of the reply's fields. */
  private String ask(String request, String expected, String field) {
    return field(exchange(request), expected, field);
  }

  private String read(String expected, String field) {
    return field(readLine(), expected, field);
  }

  /** Sends a request that may fail, and returns the reply's fields. */
  private Map<String, String> exchange(String request, String expected) {
    String reply = exchange(request);
    Map<String, String> fields = fields(reply);
    if (!expected.equals(fields.get("cmd"))) {
      throw refused(reply, expected);
    }
    return fields;
  }

  private synchronized String exchange(String request) {
    try {
      write(request);
    } catch (IOException e) {
      throw lost(e);
    }
    return readLine();
  }

  private String readLine() {
    try {
      String reply = input.readLine();
      if (reply == null) {
        throw new EOFException("closed by the other end");
      }
      return reply;
    } catch (IOException e) {
      throw lost(e);
    }
  }

  private static Map<String, String> fields(String reply) {
    Map<String, String> fields = new HashMap<>();
    for (String pair : reply.split(" ", -1)) {
      int equals = pair.indexOf('=');
      if (equals > 0) {
        fields.put(pair.substring(0, equals), pair.substring(equals + 1));
      }
    }
    return fields;
  }

  private static boolean succeeded(Map<String, String> fields) {
    return fields.getOrDefault("rc", "0").equals("0");
  }

  private static String field(String reply, String expected, String field) {
    Map<String, String> fields = fields(reply);
    String value = fields.get(field);
    if (value == null || !expected.equals(fields.get("cmd")) || !succeeded(fields)) {
      throw refused(reply, expected);
    }
    return value;
  }

  private static DiagnosedException refused(String reply, String expected) {
    return new DiagnosedException(
        "LauncherRefused",
        "The launcher answered \"" + reply + "\" where PMI-1 has " + expected + ".",
        "Start every rank of the job with Muster's mpiexec and Muster's library.");
  }

  private void write(String line) throws IOException {
    output.write((line + "\n").getBytes(UTF_8));
  }

  private static DiagnosedException lost(IOException cause) {
    return new DiagnosedException(
        "LauncherLost", "The connection to the launcher is gone: " + cause.getMessage() + ".", "");
  }
}
