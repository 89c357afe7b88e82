package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Programs on the packaged MPICH builds of scientific libraries. Each runs on MPICH, and then on
 * Muster's library across two test hosts. The two runs must print the same, and write the same
 * files.
 */
@Tag("long")
class ApplicationsIT {
  /** Whatever they hold must not depend on the time, as HDF5's headers do. */
  private static final String DIGESTS = "find . -name 'answer.*' -exec cksum {} + | sort";

  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void prepare() throws Exception {
    Built.assumeRoot("for the test hosts");
    Built.assumeCompilers(terminal);
    terminal
        .export("PREFIX", Built.peer(terminal, "applications").toString())
        .export("MUSTER_SHM_DIR", "");
  }

  @ParameterizedTest
  @CsvSource({
    "petsc.c, -lpetsc, 5",
    "hdf5.c, -lhdf5, 4",
    "netcdf.c, -lnetcdf -lpnetcdf, 3",
    "fftw.c, -lfftw3_mpi -lfftw3, 1",
    "scalapack.f90, -lscalapack, 1"
  })
  void compiledProgramGivesMpichsAnswers(String source, String libraries, int lines)
      throws Exception {
    terminal
        .run(
            """
            gfortran "$N/applications/$1" -o program -I"$PREFIX/include" -L"$PREFIX/lib" \
              -Wl,-rpath,"$PREFIX/lib",--disable-new-dtags,--allow-shlib-undefined $2 -lmpi
            """,
            source,
            libraries)
        .succeeded();
    compare("../program", lines);
  }

  @Test
  void mpi4pyGivesMpichsAnswers() throws Exception {
    compare("\"$PREFIX/bin/python\" \"$N/applications/chapters.py\"", 9);
  }

  private void compare(String program, int lines) throws Exception {
    String job = "-genv OMP_NUM_THREADS 1 -n 4 " + program;
    Result theirs = terminal.run("mkdir theirs && cd theirs && \"$PREFIX/bin/mpiexec\" " + job);
    Result ours =
        terminal.run(
            "mkdir ours && cd ours && MUSTER_DEBUG=1 exec \"$1\" 2 mpiexec -hosts host1,host2 -ppn 2 -muster-libmpi "
                + job,
            Built.CHECKOUT.resolve("e2e/testbed/hosts.sh"));

    assertThat(theirs.succeeded().lines()).hasSize(lines);
    assertThat(ours.succeeded().out()).isEqualTo(theirs.out());
    assertThat(ours.err()).as("only Muster's library prints its fabrics").contains("host2", "tcp");
    assertThat(terminal.run("cd ours && " + DIGESTS))
        .isEqualTo(terminal.run("cd theirs && " + DIGESTS));
  }
}
