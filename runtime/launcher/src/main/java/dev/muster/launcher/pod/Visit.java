package dev.muster.launcher.pod;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.pod.SubmitGate.Marker;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What the muster command runs in a job's container, in place of the shell and tar that an image
 * may lack. Its arguments are an {@link Subcommand} and, at a gate, the number of the attempt that
 * is meant. The command may be of another version than the job's runtime, so errands may be added
 * but not changed.
 */
public final class Visit {
  /** The exit code of an errand that failed inside the container, with the cause on stderr. */
  public static final int FAILED = 3;

  /** What {@link Subcommand#RECEIVE} writes, without being asked, as soon as it has failed. */
  public static final int REFUSAL = 0xff;

  /** Begins a line on stderr that names something which is neither a file nor a directory. */
  public static final String LEFT_OUT = "left out: ";

  /** After the directory of {@link Subcommand#SEND}: leave out what no rank has touched. */
  public static final String CHANGED = "changed";

  /** What to do. Those with a gate end by answering bytes on stdin, as {@link #ATTEND} does. */
  public enum Subcommand {
    /** Unpacks a bundle from stdin into the working directory. */
    RECEIVE,
    /** Writes a bundle of what is in the directory that the next argument names. */
    SEND,
    /** Reads bytes, each a set of marks to set, and answers each with the marks that are set. */
    ATTEND,
    /** Prints where the ranks are. */
    STACKS,
    /**
     * Reads the {@link ResultsBaseline} of the directory that the next argument names, or takes one
     * if that is empty, and writes it back.
     */
    BASELINE
  }

  private static final Path HERE = Path.of("/proc/self/cwd");

  private Visit() {}

  /** A mark's bit in the bytes of {@link Subcommand#ATTEND}. */
  public static int bit(Marker mark) {
    return switch (mark) {
      case SEEN -> 1;
      case STARTED -> 2;
      case ENDED -> 4;
      case RELEASED -> 8;
      case RELEASED_ON_SUCCESS -> 16;
    };
  }

  public static void main(String[] arguments) {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    Subcommand errand = Subcommand.valueOf(arguments[0]);
    try {
      if (errand != Subcommand.STACKS && !arguments[1].equals(System.getenv("MUSTER_ATTEMPT"))) {
        throw new IOException("the pod of attempt " + arguments[1] + " is gone");
      }
      switch (errand) {
        case RECEIVE -> receive(out);
        case SEND -> send(arguments[2], arguments.length > 3 && arguments[3].equals(CHANGED), out);
        case BASELINE -> baseline(arguments[2], out);
        case ATTEND -> {}
        case STACKS -> out.write(StacksSocket.ask(StacksSocket.ofThisContainer()).getBytes(UTF_8));
      }
      if (errand != Subcommand.STACKS) {
        attend(gate(), out);
      }
    } catch (IOException e) {
      System.err.println(FileErrors.describe(e));
      System.exit(FAILED);
    }
  }

  /** An exec stream hangs if its process exits while more input is on the way. */
  private static void receive(OutputStream out) throws IOException {
    try {
      UploadedFiles.record(gate(), HERE, TarWriter.unpack(System.in, HERE));
    } catch (IOException e) {
      out.write(REFUSAL);
      System.in.transferTo(OutputStream.nullOutputStream());
      throw e;
    }
  }

  private static void baseline(String name, OutputStream out) throws IOException {
    byte[] earlier = ResultsBaseline.read(System.in);
    out.write(
        ResultsBaseline.framed(
            ResultsBaseline.establish(gate(), TarWriter.resolve(HERE, name), earlier)));
  }

  /** Takes what ranks have created or changed in the directory of this name. */
  static TarWriter.Filter changed(SubmitGate gate, String name) throws IOException {
    UploadedFiles uploads = UploadedFiles.recorded(gate);
    ResultsBaseline baseline = ResultsBaseline.recorded(gate);
    return (entry, path) ->
        uploads.has(name + "/" + entry)
            ? !uploads.isUntouched(name + "/" + entry, path)
            : !baseline.isUntouched(entry, path);
  }

  private static void send(String name, boolean onlyChanged, OutputStream out) throws IOException {
    Path results = TarWriter.resolve(HERE, name);
    TarWriter.Filter filter = onlyChanged ? changed(gate(), name) : (_, _) -> true;
    TarWriter bundle = new TarWriter(out);
    if (Files.exists(results)) {
      List<Path> leftOut = bundle.add(results, Files.isDirectory(results) ? "" : name, filter);
      leftOut.forEach(path -> System.err.println(LEFT_OUT + path));
    }
    bundle.finish();
  }

  private static void attend(SubmitGate gate, OutputStream out) throws IOException {
    for (int wanted = System.in.read(); wanted >= 0; wanted = System.in.read()) {
      int set = 0;
      for (Marker mark : Marker.values()) {
        if ((wanted & bit(mark)) != 0) {
          gate.set(mark);
        }
        set |= gate.has(mark) ? bit(mark) : 0;
      }
      out.write(set);
    }
  }

  private static SubmitGate gate() throws IOException {
    return SubmitGate.of(System.getenv()).orElseThrow(() -> new IOException("it has no gate"));
  }
}
