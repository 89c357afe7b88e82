package dev.muster.launcher.pod;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.pod.SubmitGate.Marker;
import dev.muster.settings.Release;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * What the muster command runs in a job's container with {@code kubectl exec}, because an image may
 * have no shell and no tar. The arguments are a {@link Subcommand} and, for all but {@code STACKS},
 * the number of the attempt that the command means.
 *
 * <p>The command may be of another version than the job's runtime. So a subcommand whose input or
 * output changes gets a new name, which the other version refuses.
 */
public final class PodExec {
  /** The exit code after a failure inside the container. The cause is on stderr. */
  public static final int FAILED = 3;

  /** What {@link Subcommand#UPLOAD} writes, without being asked, as soon as it has failed. */
  public static final int REFUSAL = 0xff;

  /** Begins a line on stderr that names something which is neither a file nor a directory. */
  public static final String LEFT_OUT = "left out: ";

  /** What to do. All but {@link #STACKS} then go on as {@link #MARKERS} does, until stdin ends. */
  public enum Subcommand {
    /** Extracts an archive from stdin into the working directory. */
    UPLOAD,
    /**
     * Writes an archive of what ranks have created or changed in the directory that the next
     * argument names.
     */
    DOWNLOAD,
    /**
     * Reads bytes, each a set of markers to set, and answers each with the markers that are set.
     */
    MARKERS,
    /** Prints where the ranks are. */
    STACKS,
    /**
     * Reads the {@link ResultsBaseline} of the directory that the next argument names, or takes one
     * if that is empty, and writes it back.
     */
    BASELINE
  }

  private static final Path WORKING_DIRECTORY = Path.of("/proc/self/cwd");

  private PodExec() {}

  /** A marker's bit in the bytes of {@link Subcommand#MARKERS}. */
  public static int bit(Marker marker) {
    return switch (marker) {
      case SEEN -> 1;
      case STARTED -> 2;
      case ENDED -> 4;
      case RELEASED -> 8;
      case RELEASED_ON_SUCCESS -> 16;
    };
  }

  static void run(String[] arguments) {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    try {
      Subcommand subcommand = subcommand(arguments[0]);
      if (subcommand != Subcommand.STACKS
          && !arguments[1].equals(System.getenv("MUSTER_ATTEMPT"))) {
        throw new IOException("the pod of attempt " + arguments[1] + " is gone");
      }
      switch (subcommand) {
        case UPLOAD -> upload(out);
        case DOWNLOAD -> download(arguments[2], out);
        case BASELINE -> baseline(arguments[2], out);
        case MARKERS -> {}
        case STACKS -> out.write(StacksSocket.ask(StacksSocket.ofThisContainer()).getBytes(UTF_8));
      }
      if (subcommand != Subcommand.STACKS) {
        exchangeMarkers(gate(), out);
      }
    } catch (IOException e) {
      System.err.println(FileErrors.describe(e));
      System.exit(FAILED);
    }
  }

  private static Subcommand subcommand(String name) throws IOException {
    try {
      return Subcommand.valueOf(name);
    } catch (IllegalArgumentException ofAnotherVersion) {
      throw new IOException(
          "its runtime image is Muster %s, and this command is of another version. Use the muster command of that version"
              .formatted(Release.version()));
    }
  }

  /**
   * After a failure it reads on to the end, as an exec stream hangs if its process exits while
   * input is on the way.
   */
  private static void upload(OutputStream out) throws IOException {
    try {
      UploadedFiles.record(
          gate(), WORKING_DIRECTORY, TarReader.extract(System.in, WORKING_DIRECTORY));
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
            ResultsBaseline.establish(
                gate(), EntryNames.resolve(WORKING_DIRECTORY, name), earlier)));
  }

  /** Includes what ranks have created or changed in the directory of this name. */
  static TarWriter.Filter changed(SubmitGate gate, String name) throws IOException {
    UploadedFiles uploads = UploadedFiles.recorded(gate);
    ResultsBaseline baseline = ResultsBaseline.recorded(gate);
    return (entry, path) ->
        uploads.has(name + "/" + entry)
            ? !uploads.isUntouched(name + "/" + entry, path)
            : !baseline.isUntouched(entry, path);
  }

  private static void download(String name, OutputStream out) throws IOException {
    Path results = EntryNames.resolve(WORKING_DIRECTORY, name);
    TarWriter.Filter filter = changed(gate(), name);
    TarWriter archive = new TarWriter(out);
    if (Files.exists(results)) {
      List<Path> leftOut = archive.add(results, Files.isDirectory(results) ? "" : name, filter);
      leftOut.forEach(path -> System.err.println(LEFT_OUT + path));
    }
    archive.finish();
  }

  private static void exchangeMarkers(SubmitGate gate, OutputStream out) throws IOException {
    for (int wanted = System.in.read(); wanted >= 0; wanted = System.in.read()) {
      int set = 0;
      for (Marker marker : Marker.values()) {
        if ((wanted & bit(marker)) != 0) {
          gate.set(marker);
        }
        set |= gate.has(marker) ? bit(marker) : 0;
      }
      out.write(set);
    }
  }

  private static SubmitGate gate() throws IOException {
    return SubmitGate.of(System.getenv()).orElseThrow(() -> new IOException("it has no gate"));
  }
}
