package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fortran programs, compiled with Muster's modules and with those of other MPIs. */
class FortranIT {
  private static final String SOURCES =
      "-ffree-line-length-none \"$N/bindings.F90\" \"$N/bindings-in-c.c\"";
  private static final String PASSED = " passed [2-9]\\d checks\n";

  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findCompilers() throws Exception {
    Built.assumeCompilers(terminal);
  }

  @ParameterizedTest
  @ValueSource(strings = {"-DF08", "-DMPI"})
  void ourModulesTranslateEveryKindOfArgument(String flags) throws Exception {
    Result result = terminal.run("mpifort $1 " + SOURCES + " && mpiexec -n 2 ./a.out", flags);

    assertThat(result.succeeded().out()).matches("Muster" + PASSED);
  }

  /** A program that is not position-independent has its own addresses for procedures too. */
  @ParameterizedTest
  @ValueSource(strings = {"-DF08 -fno-pie -no-pie", "-DMPI -fallow-argument-mismatch"})
  void programBuiltWithTheModulesOfMpich4RunsOnOurs(String flags) throws Exception {
    Result result =
        terminal.run(
            """
            gfortran -DMPICH -DMPI40 $1 %s -I "$2"/usr/include/*/mpich "$2"/usr/lib/*/libmpichfort.so.12 "$2"/usr/lib/*/libmpich.so.12 -Wl,--allow-shlib-undefined &&
              mpiexec -muster-libmpi -n 2 ./a.out
            """
                .formatted(SOURCES),
            flags,
            Built.peer(terminal, "mpich4"));

    assertThat(result.succeeded().out()).matches("Muster" + PASSED);
  }

  /** Only a newer gfortran than Debian's reads MPICH 5's modules, and it takes a gigabyte. */
  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"-DF08 -O2", "-DMPI"})
  void programBuiltWithTheModulesOfMpich5RunsOnItsLibraryAndOnOurs(String flags) throws Exception {
    Result result =
        terminal.run(
            """
            set -e
            "$2/bin/gfortran" -DMPICH $1 %s -I"$2/include" -L"$2/lib" -Wl,-rpath,"$2/lib",--allow-shlib-undefined -lmpifort -lmpi
            mpiexec -n 2 ./a.out
            mpiexec -muster-libmpi -n 2 ./a.out
            """
                .formatted(SOURCES),
            flags,
            Built.peer(terminal, "mpich-gfortran"));

    assertThat(result.succeeded().out()).matches("MPICH" + PASSED + "Muster" + PASSED);
  }

  /** Intel MPI returns -1 for true, and so never meets the -2 that ifx makes of .not. 1. */
  @Test
  void callsOfIntelsCompilerGetTheAnswersOfIntelMpi() throws Exception {
    Path intel = Built.peer(terminal, "intel");
    terminal
        .export("I_MPI_ROOT", intel.toString())
        .export("I_MPI_FABRICS", "shm")
        .run("cc \"$N/intel-f08.c\" -L\"$1/lib\" -Wl,-rpath,\"$1/lib\" -lmpifort -lmpi", intel)
        .succeeded();
    List<String> answers = terminal.run("./a.out 0").succeeded().lines();

    assertThat(answers).contains("section 9 11 1 3", "operation 8 9 1", "logicals 1 0 1");
    assertThat(terminal.run("mpiexec -muster-libmpi -n 1 ./a.out -2").succeeded().lines())
        .isEqualTo(answers);
  }

  @Test
  void descriptorOfAnUnknownCompilerIsRefused() throws Exception {
    terminal.write(
        "other.c",
        """
        #include <mpi.h>
        void mpi_bcast_f08ts_(void *, int *, int *, int *, int *, int *);
        int main(void) {
          int zero = 0, one = 1, type = MPI_INT, comm = MPI_COMM_SELF;
          long descriptor[12] = {(long)&one, 0, 0, 2, 1000};
          MPI_Init(0, 0);
          mpi_bcast_f08ts_(descriptor, &one, &type, &zero, &comm, 0);
        }
        """);

    assertThat(terminal.run("mpicc other.c -lmpifort && ./a.out").err())
        .contains("MPI_Bcast: the buffer's descriptor is not");
  }
}
