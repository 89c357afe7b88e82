package dev.muster.launcher.bootstrap.starter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.agent.CleanUpTest;
import dev.muster.launcher.testing.StartedProcess;
import dev.muster.launcher.testing.TestBedFixture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Runs jobs on the test bed's hosts, with real SSH. */
@Tag("testbed")
class SshTest extends TestBedFixture {
  @Test
  void ranksRunOnEveryHostWithOurEnvironmentDirectoryAndText() throws Exception {
    write("hosts", "\uFEFF# two kinds\r\nhost2:2\r\n\r\nlocalhost\r\nHOST3\r\nhost1\r\n");
    environment.put("TEXT", "a 'b' $(id) ;");
    StartedProcess run =
        onHosts(
            3,
            "echo typed | \"$@\"",
            script(
                "-f hosts -genv MUSTER_PORT_RANGE 5000:5009",
                """
                init; pmi put key=k$PMI_RANK value=$(hostname); pmi barrier_in; pmi get key=k3
                [[ -e hosts && $TEXT = "a 'b' \\$(id) ;" ]] || exit 9
                ! grep -saE '[0-9a-f]{64}' /proc/$PPID/{cmdline,environ} || exit 8
                echo $PMI_RANK $(hostname) $MPI_LOCALRANKID/$MPI_LOCALNRANKS ${reply##*=} $(cat) \\
                  $(ss -Htln | tr -d ] | grep -o '10.77.0.[0-9]*:[0-9]*')
                pmi finalize
                """));
    assertThat(run.output())
        .containsExactlyInAnyOrder(
            "0 host2 0/2 host3 typed 10.77.0.2:5000",
            "1 host2 1/2 host3 10.77.0.2:5000",
            "2 host1 0/2 host3",
            "3 host3 0/1 host3 10.77.0.3:5000",
            "4 host1 1/2 host3");
  }

  @Test
  void remoteFailureIsNamedAndNothingIsLeftOnAnyHost() throws Exception {
    StartedProcess run =
        onHosts(
            2,
            "\"$@\" >/dev/null; code=$?; " + LEFT + "; exit $code",
            script(
                "-hosts host1,host2 -genv MUSTER_SHM_DIR /dev/shm",
                CleanUpTest.LEAVE_PROCESSES_AND_SHM
                    + "pmi barrier_in; ((PMI_RANK)) && exit 6; wait"));
    assertThat(run.failure(6)).isEqualTo("mpiexec: rank 1 on host2 exited with code 6.\n");
    assertThat(run.lines()).isEmpty();
  }

  private static final String LEFT =
      "for h in host1 host2; do ssh -n $h \"pgrep -fx 'sleep 600'; ls /dev/shm\"; done";

  @Test
  void killedMpiexecLeavesNothingOnAnyHost() throws Exception {
    String script =
        """
        "$@" >pids 2>/dev/null & mpiexec=$!
        until [[ $(wc -l <pids) = 2 ]]; do sleep 0.05; done 2>/dev/null
        LEFT | wc -l
        disown; kill -KILL $mpiexec
        while [[ $(LEFT; ssh -n host2 pgrep -x java) ]]; do sleep 0.1; done
        """;
    StartedProcess run =
        onHosts(
            2,
            script.replace("LEFT", LEFT),
            script(
                "-hosts host1,host2 -genv MUSTER_SHM_DIR /dev/shm",
                CleanUpTest.LEAVE_PROCESSES_AND_SHM + "wait"));
    assertThat(Integer.parseInt(run.output().getFirst())).isPositive();
  }

  @Test
  void noisyLoginsOtherShellsAndWrappersWorkAndNothingShowsTheSecret() throws Exception {
    write(
        ".tcshrc",
        """
        echo "Permission denied (publickey). muster agent listening on 10.77.0.9:9"
        head -c 100000 /dev/urandom
        echo -n "no line feed"
        """);
    write("rank", NO_SECRET_IN_PS + "echo $PMI_RANK $(hostname) $SHELL");
    // The first echoes its input, as a terminal does. The second runs its words with no shell.
    program("echoing", "exec ssh \"$@\" < <(tee -a sent /dev/stderr)");
    program("direct", "[[ $1 = --flag && $# = 3 ]] && exec ssh $2 env -u SSH_CONNECTION \"$3\"");
    onTestBed(
        "hosts.sh",
        3,
        """
        sed "s|^root:.*|root:x:0:0::$PWD:/bin/tcsh|" /etc/passwd >passwd
        ssh -n host2 mount --bind $PWD/passwd /etc/passwd
        try tcsh mpiexec -genvnone -hosts host2,host1 bash rank
        try echoing mpiexec -v -bootstrap-exec echoing -hosts host3 bash rank
        try direct mpiexec -bootstrap rsh -bootstrap-exec bin/direct -bootstrap-exec-args --flag \\
          -hosts host3 hostname
        try local mpiexec -bootstrap fork -hosts host2,nosuch hostname
        """);
    assertThat(outcome("tcsh")).contains("0 host2 /bin/tcsh\n", "1 host1").hasLineCount(3);
    assertThat(directory.resolve("sent")).content().containsPattern(SECRET);
    assertThat(outcome("echoing"))
        .contains("Running echoing -xT", "listens on 10.77.0.3:", "0 host3", "exit 0")
        .doesNotContainPattern(SECRET);
    assertThat(outcomeLines("direct")).containsExactly("host3", "exit 0");
    assertThat(outcomeLines("local")).containsExactly("host1", "host1", "exit 0");
  }

  @Test
  void argumentsVariablesAndTheDirectoryKeepBytesThatAreNotUtf8() throws Exception {
    StartedProcess run =
        onHosts(
            2,
            """
            name=$(printf 'caf\\351\\360\\237\\222\\200\\342\\202'); mkdir "$name"; cd "$name"
            NAME=$name "$@" "$name" | od -An -tx1 -w10 -v; cd ..; rmdir "$name"
            """,
            script("-hosts host1,host2", "printf %s \"$0\" \"$NAME\" \"${PWD##*/}\"; echo"));
    assertThat(String.join("", run.output()))
        .isEqualTo((" 63 61 66 e9 f0 9f 92 80 e2 82".repeat(3) + " 0a").repeat(2));
  }
}
