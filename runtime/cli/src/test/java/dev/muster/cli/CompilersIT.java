package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which users build against the library. */
class CompilersIT {
  private static final String HELLO =
      """
      #include <mpi.h>
      #include <stdio.h>
      int main(int argc, char **argv) {
        char version[MPI_MAX_LIBRARY_VERSION_STRING];
        int length, major;
        MPI_Get_library_version(version, &length);
        printf("%.6s\\n", version);
        MPI_Abi_get_version(&major, &length);
        return (major == 1) != (sizeof(MPI_Comm) == sizeof(void *));
      }
      """;

  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void writeProgram() throws Exception {
    Built.assumeCompilers(terminal);
    terminal.write("hello.c", HELLO);
    terminal.write("hello.cpp", HELLO);
  }

  @Test
  void wrappersAndPkgConfigBuildAProgram() throws Exception {
    Result result =
        terminal.run(
            """
            set -e
            mpicc -std=c99 -pedantic -Wall -Werror -c hello.c && mpiicc hello.o && ./a.out
            mpicxx -std=c++11 -pedantic -Wall -Werror hello.cpp && ./a.out
            cc hello.c $(PKG_CONFIG_PATH="$1/lib/pkgconfig" pkg-config --cflags --libs muster) && ./a.out
            mpicxx_abi -std=c++11 -pedantic -Wall -Werror hello.cpp && ./a.out
            cc -std=c99 -pedantic hello.c $(PKG_CONFIG_PATH="$1/lib/pkgconfig" pkg-config --cflags --libs muster-abi) && ./a.out
            """,
            Built.HOME);

    assertThat(result).isEqualTo(new Result(0, "Muster\n".repeat(5), ""));
    assertThat(terminal.run("mpifort -mpi-abi a.f90").err()).contains("only for C and C++");
    assertThat(terminal.run("MUSTER_CC=absent mpicc hello.c").err())
        .contains("found no compiler absent", "MUSTER_CC");
  }

  @Test
  void showPrintsACommandThatKeepsEveryWord() throws Exception {
    Result result =
        terminal.run("eval \"$(mpicc -show -cc='printf %s\\n' -c \"$1\")\"", "-Ia b$(c)\"`d`\\");

    assertThat(result.lines())
        .containsExactly("-c", "-Ia b$(c)\"`d`\\", "-I" + Built.HOME.resolve("include"));
  }

  @ParameterizedTest
  @CsvSource({
    "GNU Fortran (GCC) 8.5.0 20210514 (Red Hat 8.5.0-22), include/no-descriptors, -Xlinker",
    "GNU Fortran (Ubuntu 9.4.0-1ubuntu1~20.04.2) 9.4.0, include, -Xlinker",
    "ifx (IFX) 2025.0.4 20241205, include/no-descriptors, -Xlinker",
    "Debian flang-new version 19.1.7 (3~deb12u1), include, '-Wl,-rpath,'"
  })
  void fortranCompilerGetsTheModulesAndOptionsThatItKnows(
      String version, String sources, String rpath) throws Exception {
    terminal.write(
        "fc", "#!/bin/sh\nif [ \"$1\" = --version ]; then echo \"$V\"; else echo \"$@\"; fi\n");
    Result result =
        terminal.run("chmod +x fc && V=$1 MUSTER_MODULE_DIR=$PWD mpifort -fc=./fc a.f90", version);

    assertThat(result.succeeded().err()).contains(sources + "/mpi_f08.f90");
    assertThat(result.out()).contains(rpath);
  }

  @Test
  void cmakeFindsAnUnpackedArchiveInAPathWithASpace() throws Exception {
    terminal.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.12)
        project(hello C Fortran)
        find_package(MPI 5.0 REQUIRED)
        add_executable(hello hello.c)
        target_link_libraries(hello MPI::MPI_C)
        message(STATUS "bindings ${MPI_Fortran_HAVE_F77_HEADER} ${MPI_Fortran_HAVE_F90_MODULE} ${MPI_Fortran_HAVE_F08_MODULE}")
        """);
    Result result =
        terminal.run(
            """
            mkdir 'my mpi' && tar -xf "$1" -C 'my mpi' --strip-components=1 &&
              PATH="$PWD/my mpi/bin:$PATH" cmake -B build && cmake --build build && ldd build/hello && build/hello
            """,
            Built.ARCHIVE);

    assertThat(result.succeeded().out())
        .contains("bindings TRUE TRUE TRUE", "my mpi/lib/libmpi.so.12")
        .endsWith("Muster\n");
  }

  @Test
  void profilerInCSeesTheCallsOfFortran() throws Exception {
    Result result =
        terminal.run(
            "mpicc -c \"$N/profiler.c\" && mpif90 \"$N/broadcast08.f90\" profiler.o && ./a.out");

    assertThat(result.succeeded().lines()).containsExactlyInAnyOrder("profiled 3", "0 4 5 6 1.0");
  }

  @Test
  void fortranSpawnsWithItsOwnKindOfArguments() throws Exception {
    Result result = terminal.run("mpiifort \"$N/broadcast.f90\" && mpiexec -n 1 ./a.out spawn");

    assertThat(result.succeeded().lines()).contains("child 0 only", "child 1 the end");
  }

  /** A compiler that lacks a file prints its bare name. */
  @Test
  void buildGoesOnWithACxxCompilerThatHasNoStaticRuntime() throws Exception {
    terminal.write("cxx", "#!/bin/sh\necho libsupc++.a\n");

    Result result =
        terminal.run(
            "chmod +x cxx && cp \"$1\" . && CXX=./cxx ./build-cxx-objects",
            Built.CHECKOUT.resolve("runtime/native/build-cxx-objects"));

    assertThat(result.succeeded().out()).isEqualTo("-x c /dev/null\n");
    assertThat(result.err()).contains("libstdc++-static");
  }
}
