package dev.muster.launcher.tls;

import static java.nio.file.attribute.PosixFilePermission.OTHERS_READ;
import static java.nio.file.attribute.PosixFilePermission.OTHERS_WRITE;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The file of {@code -pwdfile}. No message shows any of it: under Intel MPI, that option's file
 * holds an account's name and, on the next line, its password.
 */
public final class ServiceKey {
  private ServiceKey() {}

  public static JobSecret read(String file) {
    return parse(JobSecret.text(file), file);
  }

  /** The key is all lines joined, since base64 wraps a long one. Comment lines are left out. */
  static JobSecret parse(String text, String file) {
    List<String> lines =
        text.replace("\uFEFF", "")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty())
            .toList();
    List<String> key = lines.stream().filter(line -> !line.startsWith("#")).toList();
    // A password may begin with #, so a lone short line counts as an account if more follows it.
    if (!key.isEmpty() && isAccount(key.getFirst()) && !key.getFirst().equals(lines.getLast())) {
      throw new DiagnosedException(
          "BadSecret",
          file + " has the form of an Intel MPI password file, but Muster takes no passwords.",
          "Make a key with "
              + JobSecret.GENERATE_COMMAND
              + ", start \"muster agent -pwdfile FILE\" on every host as the user who is to run"
              + " the ranks, and give mpiexec the same FILE. Or leave out -pwdfile to use SSH.");
    }
    String joined = String.join("", key);
    if (joined.chars().anyMatch(c -> c == 0 || c == '\uFFFD')) {
      throw JobSecret.badSecret("The key in " + file + " is not UTF-8 text.");
    }
    return JobSecret.of(joined, file);
  }

  private static boolean isAccount(String line) {
    return line.length() < JobSecret.MIN_LENGTH || line.contains("\\") || line.contains("@");
  }

  /** What is wrong, if every user can get at the key. A group may share one. */
  public static Optional<Diagnosis> checkPermissions(String file) {
    Set<PosixFilePermission> mode;
    try {
      mode = Files.getPosixFilePermissions(Path.of(file));
    } catch (IOException gone) {
      throw JobSecret.badSecret("Cannot read the mode of " + file + ".");
    }
    if (!mode.contains(OTHERS_READ) && !mode.contains(OTHERS_WRITE)) {
      return Optional.empty();
    }
    return Optional.of(
        new Diagnosis(
            "BadSecret",
            "The key file " + file + " is open to every user, who can then run programs with it.",
            "Close it with chmod o-rw."));
  }
}
