package dev.muster.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.cli.Terminal.Result;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code muster rsh}, and the launchers that use it. The terminal checks that nothing is left. */
class RshIT {
  private static final List<String> TWO_ON_EACH_WORKER =
      List.of("0 j-worker-0 2 6", "1 j-worker-0 2 6", "2 j-worker-1 2 6", "3 j-worker-1 2 6");
  private static final String OPEN_MPI_OPTIONS =
      " --allow-run-as-root --bind-to none --mca pml ob1 --mca mpi_yield_when_idle 1 ";

  @RegisterExtension final Terminal terminal = new Terminal();

  /** Runs a script as the launcher of two workers with two slots each. */
  private Result launch(String script) throws IOException, InterruptedException {
    terminal.write("script", script);
    terminal.write(
        "job.yaml",
        """
        apiVersion: muster.dev/v1
        kind: MPIJob
        metadata: {name: j}
        spec:
          workers: 2
          slotsPerWorker: 2
          launcherTemplate: {spec: {containers: [{name: launcher, command: [bash, script]}]}}
        """);
    return terminal.run("muster run job.yaml");
  }

  @Test
  void scriptReachesEachWorkerAsIfBySshAndItsDaemonsEndWithTheJob() throws Exception {
    Result result =
        launch(
            """
            while read -r host _; do muster rsh "$host" 'echo $MUSTER_HOST'; done <$MUSTER_HOSTFILE
            head -c 3000000 /dev/urandom >bytes
            ssh -o BatchMode=yes -p 22 me@j-worker-1 'tee /dev/stderr; exit 7' <bytes >out 2>err
            echo "exit $? $(cmp bytes out && cmp bytes err && echo same)"
            muster rsh -n j-worker-0 'setsid sleep 600 >/dev/null 2>&1 & echo $! >daemon'
            mkfifo prompt
            muster rsh -n j-worker-0 'trap "exit 9" TERM; printf ready; sleep 600 & wait' >prompt &
            exec 3<prompt; read -rn5 word <&3; kill $!; wait $!; echo "$word $?"
            kill -0 $(<daemon) && echo daemon lives
            mkdir -p sub/inner; (cd sub; mpirun -np 1 -wdir inner sh -c 'echo ${PWD##*/work/}')
            muster rsh j-worker-2 true; echo "unknown $?"
            """);

    assertThat(result.succeeded().lines())
        .containsExactly(
            "j-worker-0",
            "j-worker-1",
            "exit 7 same",
            "ready 9",
            "daemon lives",
            "sub/inner",
            "unknown 255");
    assertThat(result.err())
        .startsWith("muster rsh: \"j-worker-2\" is not one of the job's hosts: j-worker-0, j-")
        .hasLineCount(1);
  }

  @Test
  @Tag("long")
  void sshServesOtherHostsAndAKilledCallerOrAgentEndsTheCommand() throws Exception {
    terminal.write("bin/ssh", "#!/bin/sh\necho \"real $*\"\n").toFile().setExecutable(true);
    terminal.write(
        "session",
        """
        (umask 077; head -c 32 /dev/urandom | base64 >key; head -c 32 /dev/urandom | base64 >wrong)
        mkfifo port started; muster agent -pwdfile key --listen 127.0.0.1:0 >port 2>log & service=$!
        exec 3<port; read -r _ _ address <&3; host="127.0.0.1 port=${address#*:}"
        echo 'echo from stdin' | muster rsh -pwdfile key "$host"
        muster rsh -pwdfile wrong "$host" true; echo "wrong $?"
        muster rsh -pwdfile key "$host" yes | head -1
        muster rsh -pwdfile key "$host" 'echo $$; exec sleep 600' >started & caller=$!
        read -r pid <started; kill -KILL $caller; wait $caller 2>/dev/null
        while kill -0 $pid 2>/dev/null; do sleep 0.05; done
        muster rsh -f -pwdfile key "$host" 'cat started' >late; echo background >started
        until [ -s late ]; do sleep 0.05; done; cat late
        muster rsh -pwdfile key "$host" 'setsid sleep 600 >/dev/null 2>&1 &'
        muster rsh -pwdfile key "$host" 'echo $$; exec sleep 600' >started & caller=$!
        read -r pid <started; kill $service; wait $caller; echo "stopped $?"; wait $service
        """);
    Result result = terminal.run("bash session");
    assertThat(result.succeeded().lines())
        .containsExactly("from stdin", "wrong 255", "y", "background", "stopped 255");
    assertThat(result.err()).contains("another secret", "it was stopped by SIGTERM");

    terminal.export("PATH", terminal.directory() + "/bin:" + Built.HOME + "/bin:/usr/bin:/bin");
    assertThat(launch("ssh -T git@example.invalid list; ssh localhost echo here").lines())
        .containsExactly("real -T git@example.invalid list", "here");
  }

  @Test
  void openMpi5sOwnMpirunReachesTheWorkers() throws Exception {
    ownMpirunReachesTheWorkers("openmpi");
  }

  @Test
  @Tag("long")
  void openMpi4sOwnMpirunReachesTheWorkers() throws Exception {
    ownMpirunReachesTheWorkers("openmpi4");
  }

  private void ownMpirunReachesTheWorkers(String mpi) throws Exception {
    Path home = Built.peer(terminal, mpi);
    compile(home, home);
    assertThat(launch(home + "/bin/mpirun" + OPEN_MPI_OPTIONS + "./hosts").succeeded().lines())
        .containsExactlyInAnyOrderElementsOf(TWO_ON_EACH_WORKER);
  }

  /** The expected placement is that of the real launcher. */
  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "openmpi4"})
  void mustersMpirunPlacesRanksAsOpenMpisDoes(String mpi) throws Exception {
    terminal.export("THEIRS", Built.peer(terminal, mpi) + "/bin/mpirun");
    Result result =
        launch(
            """
            place() {
              "$@" --allow-run-as-root --bind-to none -x A=a \\
                sh -c 'echo ${OMPI_COMM_WORLD_RANK-$PMI_RANK} $MUSTER_HOST $A' 2>>log | sort | xargs
            }
            for options in '-np 3' '-N 1' '--map-by node' '-np 7 --oversubscribe' \\
              '--map-by ppr:1:node' '-np 3 --map-by node --rank-by slot' '-np 3 --rank-by node' \\
              '-H j-worker-1:2,j-worker-0:1'; do
              ours=$(place mpirun $options) theirs=$(place $THEIRS $options)
              [[ $ours && $ours = "$theirs" ]] && echo same || echo "$options: $ours, not $theirs"
            done
            """);
    assertThat(result.succeeded().lines()).hasSize(8).containsOnly("same");
  }

  @Tag("long")
  @ParameterizedTest
  @ValueSource(strings = {"mpich", "intel"})
  void hydraReachesTheWorkers(String mpi) throws Exception {
    Path home = Built.peer(terminal, mpi);
    compile(Built.peer(terminal, "mpich"), home);
    terminal
        .export("I_MPI_ROOT", home.toString())
        .export("FI_PROVIDER_PATH", mpi.equals("intel") ? home + "/lib" : "")
        .export("FI_PROVIDER", "tcp")
        .export("I_MPI_FABRICS", "ofi")
        .export("MPIR_CVAR_CH4_NETMOD", "ofi");
    assertThat(launch(home + "/bin/mpiexec.hydra ./hosts").succeeded().lines())
        .containsExactlyInAnyOrderElementsOf(TWO_ON_EACH_WORKER);
  }

  private void compile(Path headers, Path library) throws Exception {
    Built.assumeCompilers(terminal);
    terminal
        .run(
            "cc -o hosts \"$N/hosts.c\" -I\"$1/include\" \"$2\"/lib/libmpi.so.[14][02]"
                + " -Wl,-rpath,\"$2/lib\"",
            headers,
            library)
        .succeeded();
  }
}
