package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.muster.cli.Terminal.Result;
import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** AddressSanitizer and gdb report a C program's own faults, and nothing of the JVM's. */
class DebuggingIT {
  private static final String GDB_LINE = "handle SIGSEGV nostop noprint pass";

  @RegisterExtension final Terminal terminal = new Terminal();

  @BeforeEach
  void findCompilers() throws Exception {
    Built.assumeCompilers(terminal);
  }

  private void compileWithSanitizer(Object mpicc) throws Exception {
    assumeTrue(
        terminal.run("echo 'int main(){}' | cc -fsanitize=address -x c - && ./a.out").code() == 0,
        "needs AddressSanitizer");
    terminal
        .run("MPICH_CC=cc \"$1\" -g -fsanitize=address \"$N/guest.c\" -o guest -pthread", mpicc)
        .succeeded();
  }

  @Test
  void sanitizerReportsTheLeaksOfMainAndOfACallbackAndNoOthers() throws Exception {
    compileWithSanitizer("mpicc");

    assertThat(terminal.run("./guest leak").err())
        .contains("leak of 4321 byte(s)", "leak of 1234 byte(s)")
        .contains("5555 byte(s) leaked in 2 allocation(s)");
  }

  @Test
  @Tag("long")
  void prebuiltProgramIsCleanUnderTheSanitizerUnlessItOverflows() throws Exception {
    compileWithSanitizer(Built.peer(terminal, "mpich").resolve("bin/mpicc"));

    for (String fabric : new String[] {"shm", "tcp"}) {
      Result clean =
          terminal.run(
              "MUSTER_IFACE=lo MUSTER_FABRICS=$1 mpiexec -muster-libmpi -n 2 ./guest work", fabric);
      assertThat(clean.succeeded().err()).isEmpty();
    }
    assertThat(terminal.run("mpiexec -muster-libmpi -n 1 ./guest overflow").err())
        .contains("AddressSanitizer: heap-buffer-overflow");
  }

  @Test
  @Tag("long")
  void messageThatOverrunsItsBufferIsReportedOnEachFabric() throws Exception {
    compileWithSanitizer("mpicc");
    String job = "MUSTER_IFACE=lo MUSTER_FABRICS=$1 mpiexec -n 2 ./guest overrun $2";

    for (String fabric : new String[] {"shm", "tcp"}) {
      assertThat(terminal.run(job, fabric, 300_000).err())
          .contains("AddressSanitizer: heap-buffer-overflow", "WRITE of size");
    }
    assertThat(terminal.run("./guest overrun 2").err())
        .containsPattern("WRITE of size 8 .*\n +#0 \\S+ in pass_on .*guest.c");
  }

  @Test
  @Tag("long")
  void withTheDocumentedLineGdbStopsOnlyAtARealCrash() throws Exception {
    assumeTrue(terminal.run("gdb -batch -ex run true").code() == 0, "needs gdb");
    terminal.run("mpicc -g \"$N/guest.c\" -o guest -pthread").succeeded();
    String gdb =
        "ulimit -c 0; gdb -nx -batch -ex \"$1\" -ex run -ex bt -ex continue --args ./guest $2";

    assertThat(Files.readString(Built.CHECKOUT.resolve("docs/embedded-jvm.md"))).contains(GDB_LINE);
    assertThat(terminal.run("mpiexec -n 2 sh -c '" + gdb + "' sh \"$1\" work", GDB_LINE).out())
        .contains("work 0 of 2", "work 1 of 2", "exited normally")
        .doesNotContain("received signal");
    for (String mode : new String[] {"crash", "early-crash"}) {
      assertThat(terminal.run(gdb, GDB_LINE, mode).out())
          .containsPattern("#0 +crash \\(\\) at .*guest.c")
          .contains("terminated with signal SIGSEGV");
    }
  }

  @Test
  @Tag("long")
  void programWithoutMpiHandlesItsOwnFaultsUnderGdbThoughLibmpiIsPreloaded() throws Exception {
    assumeTrue(terminal.run("gdb -batch -ex run true").code() == 0, "needs gdb");
    terminal.write(
        "own.c",
        """
        #include <signal.h>
        #include <unistd.h>
        static void leave(int number) { _exit(0); }
        int main(void) {
          signal(SIGSEGV, leave);
          return *(volatile int *)8;
        }
        """);

    Result result =
        terminal.run(
            "cc own.c && mpiexec -muster-libmpi -n 1 gdb -nx -batch -ex \"$1\" -ex run ./a.out",
            GDB_LINE);

    assertThat(result.out()).contains("exited normally");
    assertThat(result.err()).doesNotContain("not the JVM's");
  }
}
