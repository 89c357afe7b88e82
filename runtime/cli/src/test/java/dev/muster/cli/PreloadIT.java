package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.cli.Terminal.Result;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What -muster-libmpi loads, and programs that use MPICH's C++ bindings and extensions. */
class PreloadIT {
  @RegisterExtension final Terminal terminal = new Terminal();

  private String mpich;
  private String intel;

  @BeforeEach
  void findPeers() throws Exception {
    Built.assumeCompilers(terminal);
    mpich = Built.peer(terminal, "mpich").toString();
    intel = Built.peer(terminal, "intel").toString();
    terminal.export("MPICH", mpich).export("INTEL", intel);
  }

  private Result run(String line) throws Exception {
    return terminal.run(line).succeeded();
  }

  /** An RPATH, unlike a RUNPATH, comes before LD_LIBRARY_PATH. */
  @Test
  void noLibraryOfAnotherMpiIsMappedHoweverItIsAskedFor() throws Exception {
    run(
        """
        set -e
        mkdir debian own
        for name in mpich mpichcxx mpichfort; do cc -shared -x c /dev/null -Wl,-soname,lib$name.so.12 -o debian/lib$name.so.12; done
        all="-Wl,--no-as-needed,--disable-new-dtags,-rpath,$MPICH/lib:$PWD/debian -L$MPICH/lib -lmpicxx -lmpifort -lmpi -lmpi_abi debian/*"
        cc -shared -x c /dev/null -x none -o own/libmodule.so $all
        cc "$N/opens.c" -o linked -ldl $all
        cc "$N/opens.c" -o opens -ldl -Wl,--disable-new-dtags,-rpath,"$MPICH/lib"
        cc "$N/opens.c" -o by-runpath -ldl -Wl,--enable-new-dtags,-rpath,'$ORIGIN/own'
        """);
    terminal.write(
        "rank",
        """
        set -e
        ./linked maps
        ./by-runpath libmodule.so maps
        ./opens libmpi.so libmpich.so libmpicxx.so libmpichf90.so libmpi_abi.so maps
        ./opens "$MPICH"/lib/libmpi*.so* "$INTEL"/lib/libmpi.so* "$INTEL"/lib/libmpi[cf]*.so* debian/* maps
        """);

    assertThat(run("./linked maps").out())
        .contains(mpich + "/lib/libmpicxx", "/debian/libmpich.so");
    assertThat(run("mpiexec -muster-libmpi -n 1 sh rank").out())
        .contains(Built.HOME + "/lib/libmpicxx.so.12", "/own/libmodule.so")
        .doesNotContain(mpich, intel, "/debian/", "libstdc++");
  }

  @Test
  void programForIntelsWideFortranIsToldWhyItCannotRun() throws Exception {
    run(
        """
        cc "$N/opens.c" -ldl -Wl,--no-as-needed,-rpath,"$INTEL/lib" -L"$INTEL/lib" -lmpi_ilp64
        """);

    assertThat(terminal.run("mpiexec -muster-libmpi -n 1 ./a.out").err())
        .contains("could not start", "Fortran with 8-byte integers");
  }

  /** As a module, the code brings libstdc++ only after Muster's library has been loaded. */
  @Test
  void cxxBindingsGiveMpichsAnswersInAProgramAndInAModule() throws Exception {
    assumeTrue(terminal.run("command -v g++").code() == 0, "needs g++");
    run(
        """
        set -e
        g++ -std=c++17 -g -fPIC -I"$MPICH/include" -c "$N/bindings.cpp"
        mpi="-L$MPICH/lib -Wl,--disable-new-dtags,-rpath,$MPICH/lib -lmpicxx -lmpi"
        g++ -shared bindings.o -o module.so $mpi
        g++ -no-pie bindings.o -o program $mpi
        cc "$N/opens.c" -o opens -ldl
        """);
    List<String> expected = run("mpiexec -n 2 ./program").lines();

    assertThat(expected).hasSizeGreaterThan(25);
    assertThat(run("mpiexec -muster-libmpi -n 2 ./program").lines()).isEqualTo(expected);
    assertThat(run("mpiexec -muster-libmpi -n 2 ./opens ./module.so").lines()).isEqualTo(expected);
    assertThat(terminal.run("MISTAKE=1 mpiexec -muster-libmpi -n 1 ./program").err())
        .containsPattern("MPI_Bcast: .* The call is at run_bindings\\(bindings.cpp:");
  }

  @Test
  void extensionsGiveMpichsAnswersOrFailByName() throws Exception {
    run(
        """
        mpicc -Wall -Werror -fsyntax-only "$N/extensions.c" &&
          cc -w -I"$MPICH/include" "$N/extensions.c" -L"$MPICH/lib" -Wl,-rpath,"$MPICH/lib" -lmpi
        """);
    List<String> expected = run("MPIR_CVAR_CH4_RESERVE_VCIS=2 mpiexec -n 2 ./a.out").lines();
    List<String> ours = run("mpiexec -muster-libmpi -n 2 ./a.out more").lines();

    assertThat(expected).hasSize(11);
    assertThat(ours.subList(0, expected.size())).isEqualTo(expected);
    assertThat(ours.subList(expected.size(), ours.size()))
        .satisfiesExactly(
            duplicate -> assertThat(duplicate).isEqualTo("found == own[1] = 1"),
            matched -> assertThat(matched).endsWith("= 56"),
            freed -> assertThat(freed).endsWith("MPIX_STREAM_NULL = 1"),
            gpus -> assertThat(gpus).endsWith("= 0"),
            agreed -> assertThat(agreed).isEqualTo("agreed = 2"),
            error -> assertThat(error).startsWith("MPIX_Send_enqueue: Muster does not have"));
  }
}
