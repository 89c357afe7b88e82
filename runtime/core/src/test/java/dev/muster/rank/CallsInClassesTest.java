package dev.muster.rank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.rank.ProgramCalls.Kind;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.constant.ClassDesc;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import mpi.MPI;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallsInClassesTest {
  static class Silent {
    int rank() {
      return MPI.COMM_WORLD.getRank();
    }
  }

  static class Summing {
    double sum() {
      return MPI.COMM_WORLD.allReduce(1.0, MPI.SUM);
    }
  }

  static class Delegating {
    void run() {
      MPI.COMM_WORLD.iBcast(new double[] {new Summing().sum()}, 1, MPI.DOUBLE, 0);
    }
  }

  static class Reflecting {
    Object create(String name) throws Exception {
      return Class.forName(name).getConstructor().newInstance();
    }
  }

  private static List<Kind> kinds(ProgramCalls calls) {
    return Arrays.stream(Kind.values()).filter(calls::has).toList();
  }

  private static List<Kind> kinds(Class<?> caller, String classPath) {
    StackTraceElement[] stack = {
      new StackTraceElement("dev.muster.rank.WarmUp", "run", null, 1),
      new StackTraceElement("mpi.MPI", "Init", null, 1),
      new StackTraceElement(caller.getName(), "main", null, 1)
    };
    return kinds(CallsInClasses.ofCallers(stack, classPath));
  }

  @TempDir Path directory;

  /**
   * Each class names the one that it is nested in, so this one gets a stand-in that names nothing.
   */
  @BeforeEach
  void copyClasses() throws Exception {
    Path target = Files.createDirectories(directory.resolve("dev/muster/rank"));
    for (Class<?> nested : getClass().getDeclaredClasses()) {
      String file = "CallsInClassesTest$" + nested.getSimpleName() + ".class";
      try (InputStream bytes = nested.getResourceAsStream(file)) {
        Files.copy(bytes, target.resolve(file));
      }
    }
    Files.write(
        target.resolve("CallsInClassesTest.class"),
        ClassFile.of().build(ClassDesc.of(getClass().getName()), _ -> {}));
  }

  @Test
  void followsTheClassesThatAProgramNames() {
    assertThat(kinds(Silent.class, "missing.jar:" + directory)).isEmpty();
    assertThat(kinds(Delegating.class, directory.toString()))
        .containsExactly(Kind.BROADCAST, Kind.ALL_REDUCE);
  }

  @Test
  void programThatCannotBeReadWholeMayMakeAnyCall() throws Exception {
    assertThat(kinds(Reflecting.class, directory.toString())).containsExactly(Kind.values());
    assertThat(kinds(Silent.class, "elsewhere")).containsExactly(Kind.values());
    Path damaged = Files.writeString(directory.resolve("damaged.jar"), "no archive");
    assertThat(kinds(Silent.class, damaged + ":" + directory)).containsExactly(Kind.values());
  }

  @Test
  void namesOfCAndFortranTellTheirKinds() {
    assertThat(kinds(ProgramCalls.named(" init comm_rank finalize"))).isEmpty();
    assertThat(kinds(ProgramCalls.named(" issend_ iallgatherv_f08ts_ scatter_init")))
        .containsExactly(Kind.POINT_TO_POINT, Kind.SCATTER, Kind.ALL_GATHER);
  }
}
