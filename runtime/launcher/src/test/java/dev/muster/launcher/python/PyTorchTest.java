package dev.muster.launcher.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.launcher.testing.StartedProcess;
import dev.muster.launcher.testing.TestBedFixture;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Runs real torch.distributed, on Gloo, between the test bed's hosts. */
@Tag("long")
@Tag("testbed")
@Execution(ExecutionMode.SAME_THREAD)
class PyTorchTest extends TestBedFixture {
  @BeforeEach
  void installPyTorch() throws Exception {
    assumeRoot();
    environment.put("HOME", System.getProperty("user.home"));
    environment.put("PATH", System.getenv("PATH"));
    String peers = Path.of("../../scripts/peers").toAbsolutePath().toString();
    StartedProcess install = start(List.of(peers, "pytorch"));
    install.process().waitFor(Duration.ofMinutes(20));
    assertThat(install.process().exitValue()).isZero();
    environment.put("PATH", install.lines().getFirst() + "/bin:" + System.getenv("PATH"));
  }

  @Test
  void exampleTrainsByItselfAndUnderTorchrun() throws Exception {
    Files.copy(Path.of("../../examples/pytorch/train.py"), directory.resolve("train.py"));
    onTestBed(
        "hosts.sh",
        2,
        """
        try plain mpiexec -timeout 100 -genv MUSTER_STALL_REPORT 1 -hosts host2:2,host1 python train.py
        try torchrun mpiexec -timeout 100 -hosts host2,host1 torchrun train.py
        """);
    assertThat(outcomeLines("plain")).contains("3 ranks learned [1, 2, 3]").endsWith("exit 0");
    assertThat(outcome("plain")).doesNotContain("mpiexec:");
    assertThat(outcomeLines("torchrun")).contains("2 ranks learned [1, 2]").endsWith("exit 0");
  }

  @Test
  void firstCauseIsNamedAndNotThePeerThatLostItsConnection() throws Exception {
    write(
        "fails.py",
        """
        import atexit, os, sys, time, torch, torch.distributed as dist
        dist.init_process_group("gloo")
        dist.all_reduce(torch.ones(1))
        if dist.get_rank() == 1:
            exec(sys.argv[1])
        dist.all_reduce(torch.ones(1))
        """);
    onTestBed(
        "hosts.sh",
        2,
        """
        fail() { try $1 mpiexec -timeout 100 -hosts host1,host2 python fails.py "$2"; }
        fail raises 'raise ValueError("bad batch")'
        fail lingers 'atexit.register(time.sleep, 99); dist.destroy_process_group(); raise KeyError(7)'
        fail killed 'os.kill(os.getpid(), 9)'
        fail leaves 'os._exit(0)'
        """);
    assertThat(outcome("raises"))
        .containsPattern("mpiexec: rank 1 on host2 .* a Python exception: ValueError: bad batch\n");
    assertThat(outcomeLines("lingers"))
        .contains("mpiexec: rank 1 on host2 raised a Python exception: KeyError: 7");
    assertThat(outcome("killed")).contains("mpiexec: rank 1 on host2 was killed by SIGKILL.");
    assertThat(outcome("leaves"))
        .contains("mpiexec: rank 1 on host2 exited with code 0 while rank 0 on host1 still needed")
        .endsWith("exit 1\n");
  }
}
