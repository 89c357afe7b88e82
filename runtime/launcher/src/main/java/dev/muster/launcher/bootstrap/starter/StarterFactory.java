package dev.muster.launcher.bootstrap.starter;

import dev.muster.launcher.bootstrap.batch.Allocation;
import dev.muster.launcher.bootstrap.batch.BatchScheduler;
import dev.muster.launcher.hosts.HostEntry;
import dev.muster.launcher.options.MpiexecOptions.BootstrapOptions;
import dev.muster.launcher.os.Executable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Makes each {@link AgentStarter}, with its own program or the one that the user puts in its place.
 */
public record StarterFactory(BootstrapOptions bootstrapOptions, Map<String, String> environment) {
  private static final String TMRSH = "pbs_tmrsh";

  /**
   * Whether this scheduler can start agents. Torque sets the variables of PBS, but has no
   * pbs_tmrsh.
   */
  public boolean has(BatchScheduler scheduler) {
    return scheduler == BatchScheduler.SLURM || findTmrsh().isPresent();
  }

  public AgentStarter ofScheduler(
      StartContext context, Allocation allocation, Map<HostEntry, String> nodes) {
    if (allocation.scheduler() == BatchScheduler.SLURM) {
      return new SlurmStarter(context, program("srun"), allocation, nodes);
    }
    Path home = Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")));
    return new PbsStarter(
        context, program(findTmrsh().orElse(TMRSH)), nodes, home.toAbsolutePath());
  }

  public AgentStarter ofRsh(StartContext context) {
    List<String> rsh = program("rsh");
    return new SshStarter(context, rsh, new StartMethod("SshFailed", "with " + rsh.getFirst()));
  }

  public AgentStarter ofSsh(StartContext context) {
    List<String> ssh = program("ssh");
    ssh.addAll(SshStarter.SSH_OPTIONS);
    return new SshStarter(context, ssh, StartMethod.SSH);
  }

  private List<String> program(String usual) {
    List<String> words = new ArrayList<>(List.of(bootstrapOptions.program().orElse(usual)));
    words.addAll(bootstrapOptions.programArguments());
    return words;
  }

  private Optional<String> findTmrsh() {
    String installed = environment.getOrDefault("PBS_EXEC", "/opt/pbs") + "/bin/" + TMRSH;
    return Executable.find(TMRSH, environment).or(() -> Executable.find(installed, environment));
  }
}
