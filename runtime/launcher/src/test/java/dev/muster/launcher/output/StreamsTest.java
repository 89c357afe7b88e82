package dev.muster.launcher.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class StreamsTest extends ProcessFixture {
  @Test
  void linesOfDifferentRanksNeverMix() throws Exception {
    StartedProcess run =
        ranks(
            "-n 4",
            """
            for line in {1..300}; do for piece in {1..10}; do printf $PMI_RANK; done; echo; done
            head -c 300000 /dev/zero | tr '\\0' $PMI_RANK
            """);
    List<String> lines = run.output();
    assertThat(lines).hasSize(4 * 301).allMatch(line -> line.chars().distinct().count() == 1);
    assertThat(lines.stream().mapToInt(String::length).sum()).isEqualTo(4 * 303_000);
  }

  @Test
  void stdinReachesOnlyRankZeroAndBytesPassUnchanged() throws Exception {
    byte[] bytes = new byte[5_000_000];
    new Random(1).nextBytes(bytes);
    Files.write(directory.resolve("input"), bytes);
    StartedProcess run = within("exec \"$@\" <input", command(Mpiexec.class, "-n", "3", "cat"));
    assertThat(run.exitCode()).isZero();
    assertThat(run.stdoutFile()).hasSameBinaryContentAs(directory.resolve("input"));
  }

  @Test
  void slowReaderHoldsRanksBackAndLosesNothing() throws Exception {
    // Three times mpiexec's heap. The reader starts only when the rank's write has blocked.
    StartedProcess run =
        within(
            """
            "$@" | {
              until [[ -s pid && $(</proc/$(<pid)/stat) = *'(head) S'* ]]; do sleep 0.05; done
              wc -c
            }
            """,
            script("-n 1", "echo $$ >pid; exec head -c 200000000 /dev/zero"));
    assertThat(run.output()).containsExactly("200000000");
  }

  @Test
  void failureEndsTheRanksEvenWhileNobodyReads() throws Exception {
    StartedProcess run =
        within(
            """
            set -o pipefail
            "$@" | {
              until [[ -s pid && ! -e /proc/$(<pid) ]]; do sleep 0.05; done
              cat >/dev/null
            }
            """,
            script(
                "-n 2",
                """
                if ((PMI_RANK == 0)); then echo $$ >pid; exec yes; fi
                until [[ -s pid && $(</proc/$(<pid)/stat) = *'(yes) S'* ]]; do sleep 0.05; done
                echo last words >&2; exit 4
                """));
    assertThat(run.failure(4)).endsWith("Its stderr ended with:\n    last words\n");
  }

  /**
   * Ranks write more than mpiexec has room for, and end in half a line, before anything is read.
   */
  @ParameterizedTest
  @CsvSource({
    "kill -SEGV $$, 139",
    "init; echo cmd=abort exitcode=5 >&$PMI_FD, 5",
    "kill -TERM $PPID, 143"
  })
  void allThatRanksWroteArrivesHoweverTheJobEnds(String end, int code) throws Exception {
    StartedProcess run =
        within(
            """
            set -o pipefail
            { printf %65535s; echo; "$@"; } |
              { until [[ -s 0 && ! -e /proc/$(<0) ]]; do sleep 0.05; done; cat; }
            """,
            script(
                "-n 2",
                """
                if ((PMI_RANK)); then until [[ -s 0 ]]; do sleep 0.05; done; else seq 170000; fi
                printf half$PMI_RANK; echo $$ >$PMI_RANK
                if ((PMI_RANK)); then %s; fi
                exec sleep 600
                """
                    .formatted(end)));
    run.failure(code);
    assertThat(run.lines()).hasSize(170_003).contains("170000", "half0", "half1");
  }

  @Test
  void filterThatARankLeavesBehindIsNotKilledForASlowReader() throws Exception {
    StartedProcess run =
        within(
            // The reader is late by more than the second that the filter gets.
            "\"$@\" | { until [[ -e left ]]; do sleep 0.05; done; sleep 3; wc -c; }",
            script("-n 1", "head -c 4000000 /dev/zero & touch left"));
    assertThat(run.output()).containsExactly("4000000");
  }

  @Test
  void inputFileThatCannotBeReadIsNotTakenForAShortOne() throws Exception {
    StartedProcess run =
        within("exec \"$@\" 0>write-only", command(Mpiexec.class, "-n", "1", "wc", "-c"));
    assertThat(run.failure(1)).isEqualTo("mpiexec: Cannot read stdin: Bad file descriptor.\n");
    assertThat(run.lines()).isEmpty();
  }

  @Test
  void closedReaderEndsTheJob() throws Exception {
    StartedProcess run =
        within("set -o pipefail; \"$@\" | head -1", command(Mpiexec.class, "-n", "2", "yes"));
    assertThat(run.failure(141)).isEqualTo("mpiexec: Cannot write to stdout: Broken pipe.\n");
  }

  @Test
  void outputThatCannotBeWrittenFailsAJobThatWentWell() throws Exception {
    StartedProcess run =
        within("exec \"$@\" >/dev/full", command(Mpiexec.class, "-n", "1", "echo", "x"));
    assertThat(run.failure(1)).contains("Cannot write to stdout: No space left on device.");
  }

  @Test
  void filterOfMpiexecsOwnOutputIsLeftAlone() throws Exception {
    StartedProcess run =
        within("exec \"$@\" > >(setsid -w sort)", script("-n 2", "echo $PMI_RANK"));
    assertThat(run.exitCode()).isZero();
    assertThat(run.awaitLines(2)).containsExactly("0", "1");
  }

  @Test
  void promptShowsAtATerminalBeforeItsLineEnds() throws Exception {
    StartedProcess run =
        within(
            "SHELL=/bin/bash exec script -qec \"${*@Q}\" /dev/null",
            script("-n 1", "printf 'n? '; read -r n; echo \"got $n\""));
    StartedProcess.await(() -> run.lines().contains("n? "));
    run.process().getOutputStream().write(new byte[] {'7', '\n'});
    run.process().getOutputStream().flush();
    assertThat(run.output()).containsExactly("n? 7", "got 7");
  }
}
