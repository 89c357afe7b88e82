package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Programs for MPI 5's standard ABI, which move between Muster's library and those of others. */
class StandardAbiIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findMpich() throws Exception {
    Built.assumeCompilers(terminal);
    terminal
        .export("MPICH", Built.peer(terminal, "mpich").toString())
        .export("MPICH_CC", "cc")
        .export("OURS", Built.HOME.toString());
  }

  private String output(String command) throws Exception {
    return terminal.run(command).succeeded().out();
  }

  @Test
  void ourProgramRunsOnOurLibraryAndOnMpichs() throws Exception {
    output("mpicc_abi -Wall -Werror \"$N/standard-abi.c\"");

    assertThat(output("mpiexec -n 2 ./a.out")).isEqualTo("Muster passed\n");
    assertThat(output("LD_LIBRARY_PATH=$MPICH/lib \"$MPICH/bin/mpiexec\" -n 2 ./a.out"))
        .isEqualTo("MPICH  passed\n");
  }

  @Test
  void programOfMpichsConformsOnOurLibraryWhateverItsRpath() throws Exception {
    output(
        """
        mkdir files
        "$MPICH/bin/mpicc_abi" -w "$N"/conformance*.c -Wl,--disable-new-dtags,-rpath,"$MPICH/lib" -lm
        """);

    assertThat(output("mpiexec -muster-libmpi -n 4 ./a.out")).startsWith("Muster passed 1");
  }

  @Test
  @Tag("long")
  void ourConformanceProgramPassesOnOurLibraryAndOnMpichs() throws Exception {
    output("mkdir files && mpicc_abi -w \"$N\"/conformance*.c -lm");

    assertThat(output("mpiexec -n 4 ./a.out")).startsWith("Muster passed 1");
    assertThat(output("mpiexec -genv LD_LIBRARY_PATH \"$MPICH/lib\" -n 4 ./a.out"))
        .startsWith("MPICH  passed 1");
  }

  @Test
  @Tag("long")
  void requestsOfMpi4GiveTheSameOutputInBothAbis() throws Exception {
    String run = " \"$N/requests.c\" && mpiexec -n 3 ./a.out";

    assertThat(output("mpicc_abi" + run)).isNotEmpty().isEqualTo(output("mpicc" + run));
  }

  @Test
  void ranksOfBothAbisShareAJob() throws Exception {
    output(
        "mpicc \"$N/standard-abi.c\" -o mpich && mpicc -mpi-abi \"$N/standard-abi.c\" -o standard");

    assertThat(output("mpiexec -n 1 ./mpich : -n 1 ./standard")).isEqualTo("Muster passed\n");
  }

  /** Bindings for other languages find the library with dlopen, and ask it for its ABI. */
  @Test
  void libraryThatIsOpenedLaterHasItsOwnAbiUnlessTheOtherIsInUse() throws Exception {
    terminal.write(
        "open.c",
        """
        #include <dlfcn.h>
        #include <mpi_abi.h>
        #include <stdio.h>
        #define CALL(library, name) ((__typeof(name) *)dlsym(library, #name))
        int main(int argc, char **argv) {
          void *mpich = dlopen("libmpi.so.12", RTLD_NOW), *standard = dlopen("libmpi_abi.so.1", RTLD_NOW);
          int first, second, minor, size;
          CALL(mpich, MPI_Abi_get_version)(&first, &minor);
          CALL(standard, MPI_Abi_get_version)(&second, &minor);
          CALL(argc > 1 ? mpich : standard, MPI_Init)(NULL, NULL);
          CALL(standard, MPI_Comm_size)(MPI_COMM_WORLD, &size);
          printf("%d %d %d\\n", first, second, size);
          return CALL(standard, MPI_Finalize)();
        }
        """);
    output("cc -I\"$OURS/include\" open.c -Wl,-rpath,\"$OURS/lib\" -ldl");

    assertThat(output("./a.out")).isEqualTo("-1 1 1\n");
    Result mixed = terminal.run("./a.out mixed");
    assertThat(mixed.code()).isNotZero();
    assertThat(mixed.err()).contains("MPI_Comm_size was called through libmpi_abi", "one ABI");
  }
}
