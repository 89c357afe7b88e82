package dev.muster.launcher.bootstrap;

import dev.muster.launcher.hosts.Host;
import dev.muster.launcher.options.Options.Launching;
import dev.muster.launcher.os.Executable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes each {@link Starter}, with its own program or the one that the user puts in its place. */
record Starters(Launching launching, Map<String, String> environment) {
  private static final String TMRSH = "pbs_tmrsh";

  /** Torque sets the variables of PBS, but has no pbs_tmrsh. */
  boolean has(BatchScheduler scheduler) {
    return scheduler == BatchScheduler.SLURM || findTmrsh().isPresent();
  }

  Starter ofScheduler(Startup startup, Allocation allocation, Map<Host, String> nodes) {
    if (allocation.scheduler() == BatchScheduler.SLURM) {
      return new SlurmStarter(startup, program("srun"), allocation, nodes);
    }
    Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    return new PbsStarter(
        startup, program(findTmrsh().orElse(TMRSH)), nodes, home.toAbsolutePath());
  }

  Starter ofRsh(Startup startup) {
    List<String> rsh = program("rsh");
    return new SshStarter(startup, rsh, new Way("SshFailed", "with " + rsh.getFirst()));
  }

  Starter ofSsh(Startup startup) {
    List<String> ssh = program("ssh");
    ssh.addAll(SshStarter.SSH_OPTIONS);
    return new SshStarter(startup, ssh, Way.SSH);
  }

  private List<String> program(String usual) {
    List<String> words = new ArrayList<>(List.of(launching.program().orElse(usual)));
    words.addAll(launching.programArguments());
    return words;
  }

  private Optional<String> findTmrsh() {
    String installed = environment.getOrDefault("PBS_EXEC", "/opt/pbs") + "/bin/" + TMRSH;
    return Executable.find(TMRSH, environment).or(() -> Executable.find(installed, environment));
  }
}
