package dev.muster.launcher.pod;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Shows a job's workers to the programs of a pod: by their names in {@code /etc/hosts}, and in a
 * copy of the hostfile. The operator makes both files writable, and names them in system
 * properties. Where those are not set, as outside a pod, nothing is written.
 */
public final class WorkerNames {
  private static final String HOSTS_PROPERTY = "muster.hostsFile";
  private static final String HOSTFILE_PROPERTY = "muster.hostfileCopy";
  private static final String HEADING = "# The workers of this MPIJob.\n";

  private WorkerNames() {}

  /** Writes the files for a hostfile's text, in place of what an earlier call has written. */
  public static synchronized void publish(String hostfile) {
    try {
      String hosts = System.getProperty(HOSTS_PROPERTY);
      if (hosts != null) {
        writeHosts(Path.of(hosts), hostfile);
      }
      String copy = System.getProperty(HOSTFILE_PROPERTY);
      if (copy != null) {
        Files.move(Files.writeString(Path.of(copy + ".new"), hostfile), Path.of(copy), ATOMIC_MOVE);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The file is a mount point, so it is changed in place. The pod's own lines are never absent. */
  static void writeHosts(Path file, String hostfile) throws IOException {
    String old = Files.readString(file);
    int heading = old.indexOf(HEADING);
    String own = heading < 0 ? old + "\n" : old.substring(0, heading);
    StringBuilder text = new StringBuilder(own).append(HEADING);
    for (String line : hostfile.split("\n", -1)) {
      String[] words = line.split(" ", -1);
      int slots = words[0].lastIndexOf(':');
      for (String word : words) {
        if (slots > 0 && word.startsWith("name=")) {
          String address = words[0].substring(0, slots).replace("[", "").replace("]", "");
          String entry = address + "\t" + word.substring("name=".length()) + "\n";
          // The kubelet has listed this pod already.
          text.append(own.contains("\n" + entry) ? "" : entry);
        }
      }
    }
    byte[] bytes = text.toString().getBytes(UTF_8);
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.write(bytes);
      out.setLength(bytes.length);
    }
  }
}
