package dev.muster.launcher.attempt;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.Agent;
import dev.muster.launcher.Mpiexec;
import dev.muster.launcher.PodLauncher;
import dev.muster.launcher.testing.ProcessFixture;
import dev.muster.launcher.testing.StartedProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;

/** Runs real agents and a real launcher, as the pods of a job do. */
abstract class AttemptFixture extends ProcessFixture {
  static final String SLEEP = "echo $$; exec sleep 600";

  @BeforeEach
  void setUpThePods() throws IOException {
    write("secret", "0123456789abcdef0123456789abcdef\n");
    String mpiexec =
        command(Mpiexec.class).stream()
            .map(word -> "'" + word.replace("'", "'\\''") + "'")
            .collect(Collectors.joining(" ", "#!/bin/sh\nexec ", " \"$@\"\n"));
    Path bin = Files.createDirectories(home.resolve("bin"));
    assertThat(Files.writeString(bin.resolve("mpiexec"), mpiexec).toFile().setExecutable(true))
        .isTrue();
  }

  /** Starts agents, and lists them in the hostfile as w0, w1 and so on, with two slots each. */
  List<StartedProcess> workers(int count, String... properties) throws IOException {
    List<StartedProcess> agents = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      List<String> words =
          new ArrayList<>(
              command(
                  Agent.class,
                  "--listen",
                  "127.0.0.1:0",
                  "--secret-file",
                  "secret",
                  "--shm-scope",
                  "" + i));
      words.add(1, "-D" + Agent.TERMINATION_LOG + "=agent-log");
      words.addAll(1, List.of(properties));
      agents.add(start(words));
    }
    StringBuilder hosts = new StringBuilder();
    for (int i = 0; i < count; i++) {
      String port = agents.get(i).awaitLines(1).getFirst().replace("listening on 127.0.0.1:", "");
      hosts.append("127.0.0.1:2 port=" + port + " name=w" + i + "\n");
    }
    write("hosts", hosts.toString());
    environment.put("MUSTER_SECRET_FILE", "secret");
    environment.put("MUSTER_HOSTFILE", "hosts");
    environment.put("MUSTER_TERMINATION_LOG", "log");
    environment.put("MUSTER_REPORT_FILE", "reports");
    return agents;
  }

  StartedProcess launcher(String script) throws IOException {
    return start(command(PodLauncher.class, "--", "bash", "-c", script));
  }

  String terminationMessage() throws IOException {
    return Files.readString(directory.resolve("log"));
  }
}
