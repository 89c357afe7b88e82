package dev.muster.fabric.verbs.ibv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The tests' class path has a JNA, as a user's may. */
class NativeLibrariesTest {
  interface ErrorTexts {
    String strerror(int errno);
  }

  @Test
  void ourJnaRunsFromTheDistributionBesideTheUsersAndLeavesItNoProperty() throws Exception {
    NativeLibraries libraries = NativeLibraries.get();

    ErrorTexts libc = libraries.loader().load(ErrorTexts.class, "libc.so.6");
    assertThat(libc.strerror(VerbsAbi.ENOMEM))
        .isNotBlank()
        .isNotEqualTo(libc.strerror(VerbsAbi.EPERM));
    assertThat(System.getProperties().stringPropertyNames())
        .noneMatch(name -> name.startsWith("jn"));
    assertThat(Files.readAllLines(Path.of("/proc/self/maps")))
        .filteredOn(line -> line.contains("jnidispatch"))
        .isNotEmpty()
        .allMatch(line -> line.contains(libraries.directory().toString()));
    assertThat(libraries.loader().getClass().getClassLoader().loadClass(Native.class.getName()))
        .isNotEqualTo(Native.class);
    assertThat(NativeLibrary.getProcess().getFunction("getpid").invokeInt(new Object[0]))
        .isEqualTo(ProcessHandle.current().pid());
  }

  @Test
  void missingLibraryIsToldInTheLinkersOneLine() {
    assertThatExceptionOfType(UnsatisfiedLinkError.class)
        .isThrownBy(
            () -> NativeLibraries.get().loader().load(IbvFunctions.class, "libmissing.so.1"))
        .satisfies(
            error ->
                assertThat(error.getMessage()).hasLineCount(1).startsWith("libmissing.so.1: "));
  }

  @Test
  void forkIsGuardedAgainstBeforeLinux512() {
    assertThat(List.of("3.10.0-1160.el7.x86_64", "4.18.0", "5.4.0-42-generic", "5.11"))
        .allMatch(Libibverbs::forkMovesPinnedPages);
    assertThat(List.of("5.12.0", "5.14.0-70.el9", "6.1.0", "10.1"))
        .noneMatch(Libibverbs::forkMovesPinnedPages);
  }
}
