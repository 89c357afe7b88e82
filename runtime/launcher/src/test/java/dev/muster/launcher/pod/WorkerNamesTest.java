package dev.muster.launcher.pod;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerNamesTest {
  @Test
  void laterHostfileReplacesTheWorkersAndKeepsThePodsOwnLines(@TempDir Path directory)
      throws Exception {
    Path hosts =
        Files.writeString(directory.resolve("hosts"), "127.0.0.1 localhost\nfd00::2\tj-worker-1");
    WorkerNames.writeHosts(
        hosts,
        "10.0.0.1:2 name=j-worker-0\n10.0.0.2:2 name=j-worker-1\n10.0.0.3:2 name=j-worker-2\n");
    WorkerNames.writeHosts(
        hosts, "10.0.0.9:2 port=20000 name=j-worker-0 iface=net1\n[fd00::2]:2 name=j-worker-1\n");
    assertThat(Files.readAllLines(hosts))
        .filteredOn(line -> !line.startsWith("#"))
        .containsExactly("127.0.0.1 localhost", "fd00::2\tj-worker-1", "10.0.0.9\tj-worker-0");
  }
}
