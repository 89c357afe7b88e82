package dev.muster.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.launcher.agent.diagnosis.WholeLines;
import dev.muster.launcher.agent.rank.LineBuffer;
import dev.muster.launcher.os.Descriptor;
import dev.muster.launcher.os.Executable;
import dev.muster.launcher.os.Poller;
import dev.muster.launcher.protocol.ControlLink;
import dev.muster.launcher.protocol.ControlMessage.FindLibrary;
import dev.muster.launcher.protocol.ControlMessage.LibraryLocation;
import dev.muster.os.OsException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Asks {@code ldd} where this host has a library that another host lacks. */
final class LibraryFinder {
  private final String library;
  private final ControlLink mpiexecLink;
  private final Descriptor output;
  private final LineBuffer lines = new LineBuffer();

  private LibraryFinder(String library, ControlLink mpiexecLink, Descriptor output) {
    this.library = library;
    this.mpiexecLink = mpiexecLink;
    this.output = output;
  }

  /**
   * Starts ldd. If that fails, it tells mpiexec that the library was not found, and returns
   * nothing.
   */
  static Optional<LibraryFinder> start(
      FindLibrary wanted, Map<String, String> environment, ControlLink mpiexecLink) {
    String ldd = Executable.find("ldd", Map.of()).orElse("ldd");
    String file = Executable.find(wanted.program(), environment).orElse(wanted.program());
    try (Descriptor devNull = Descriptor.devNull()) {
      Descriptor.Pair pipe = Descriptor.pipeFromChild();
      try (Descriptor theirs = pipe.theirs()) {
        new Executable(ldd, List.of(ldd, "--", file), environment).spawn(devNull, theirs, devNull);
      }
      return Optional.of(new LibraryFinder(wanted.library(), mpiexecLink, pipe.ours()));
    } catch (OsException noLdd) {
      mpiexecLink.send(new LibraryLocation(""));
      return Optional.empty();
    }
  }

  void watch(Poller poller) {
    poller.whenReadable(output, this::read);
  }

  private void read() {
    byte[] bytes = output.read();
    if (bytes == null) {
      answer("");
      return;
    }
    String pattern = "\t" + Pattern.quote(library) + " => (.*)/[^/\n]+ \\(0x\\p{XDigit}+\\)";
    Matcher found = WholeLines.matching(pattern, new String(lines.add(bytes), UTF_8));
    if (found.find()) {
      answer(found.group(1));
    }
  }

  private void answer(String directory) {
    output.close();
    mpiexecLink.send(new LibraryLocation(directory));
  }
}
