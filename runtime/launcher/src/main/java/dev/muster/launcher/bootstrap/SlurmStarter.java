package dev.muster.launcher.bootstrap;

import dev.muster.launcher.hosts.Host;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Starts all agents as one job step, with a task on each node. srun gives its stdin, the secret, to
 * every task, and puts the task's number before each line of their output.
 */
final class SlurmStarter implements Starter {
  private static final Way SRUN = new Way("SlurmFailed", "with srun");
  private static final String OR_SSH = "To do without srun, give -bootstrap ssh.";
  private static final String NODE = "muster agent on node ";
  private static final String FAILED = "muster agent failed";
  private static final Pattern LABELLED = Pattern.compile("(?s) *(\\d{1,9}): (.*)");

  /** srun would read these, but they describe the user's tasks, and not one task for each node. */
  private static final Pattern OF_RANKS =
      Pattern.compile(
          "S(LURM|RUN)_(NTASKS_PER_.*|.*_PER_TASK|DISTRIBUTION|HOSTFILE|EXACT|EXCLUSIVE|.*_BIND.*"
              + "|STD.*MODE|INPUT|OUTPUT|ERROR|UNBUFFEREDIO)");

  /** An agent starts from these, as from a login. mpiexec sends ranks the rest, as it is told. */
  private static final String EXPORTED =
      "PATH,HOME,USER,LOGNAME,SHELL,LANG,LC_ALL,LC_CTYPE,JAVA_HOME,"
          + String.join(",", BatchScheduler.PER_HOST_VARIABLES);

  /** mpiexec connects to so many agents a second, at the least. They all wait from the start. */
  private static final int DIALS_PER_SECOND = 10;

  private final Startup startup;
  private final List<String> program;
  private final Allocation allocation;
  private final Map<Host, String> nodes;
  private final Map<String, AgentOutput> byNode = new LinkedHashMap<>();
  private final Map<String, AgentOutput> byTask = new HashMap<>();
  private final List<String> srunSaid = new ArrayList<>();
  private boolean started;

  /**
   * Makes a starter.
   *
   * @param nodes Slurm's name for each of the job's hosts
   */
  SlurmStarter(
      Startup startup, List<String> program, Allocation allocation, Map<Host, String> nodes) {
    this.startup = startup;
    this.program = program;
    this.allocation = allocation;
    this.nodes = nodes;
    nodes.forEach((host, node) -> byNode.put(node, new AgentOutput(host, SRUN, startup)));
  }

  @Override
  public InetSocketAddress start(Host host) throws InterruptedException {
    long deadline = startup.deadline();
    startStep();
    AgentOutput output = Objects.requireNonNull(byNode.get(nodes.get(host)));
    if (output.awaitScript(deadline)) {
      return output.awaitAgent(deadline);
    }
    String said = srunSaid();
    if (output.hasEnded()) {
      throw SRUN.failed(host, said.isEmpty() ? "it exited with no message" : said, OR_SSH);
    }
    throw output.silent(said.isEmpty() ? "no answer" : "it said \"" + said + "\", and no more");
  }

  private synchronized void startStep() throws InterruptedException {
    if (started) {
      return;
    }
    started = true;
    ProcessBuilder srun = new ProcessBuilder(command());
    srun.environment().keySet().removeIf(name -> OF_RANKS.matcher(name).matches());
    // Other steps may run, such as the shell that started us. Before 20.11, the option is an error.
    srun.environment().put("SLURM_OVERLAP", "1");
    try {
      Children.write(
          startup.children().start(srun, this::hear, this::end), startup.secret().reveal());
    } catch (IOException missing) {
      srunSaid.add(String.valueOf(missing.getMessage()));
      end();
    }
  }

  private List<String> command() {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of("--nodes=" + nodes.size(), "--ntasks=" + nodes.size()));
    if (nodes.size() < allocation.hosts().size()) {
      command.add("--nodelist=" + String.join(",", byNode.keySet()));
    }
    command.addAll(
        List.of(
            "--ntasks-per-node=1",
            "--cpu-bind=none",
            "--mpi=none",
            "--job-name=muster",
            "--export=" + EXPORTED,
            "--input=all",
            "--label",
            "--disable-status",
            "--kill-on-bad-exit=0",
            "--wait=0",
            "/bin/sh",
            "-c",
            script()));
    return command;
  }

  /** Slurm signals every process of a step, and kills them all once the task itself has ended. */
  private String script() {
    Duration patience = startup.timeout().plusSeconds(nodes.size() / DIALS_PER_SECOND);
    return "trap : TERM INT HUP USR1; exec 2>&1; echo \"%s$SLURMD_NODENAME\"; (%s) || echo %s"
        .formatted(
            NODE, AgentScript.of(startup.muster(), startup.settings().ports(), patience), FAILED);
  }

  private synchronized void hear(String line) {
    Matcher labelled = LABELLED.matcher(line);
    if (!labelled.matches()) {
      hearSrun(line);
      return;
    }
    String text = labelled.group(2).strip();
    AgentOutput output = byTask.get(labelled.group(1));
    if (output == null) {
      int at = text.indexOf(NODE);
      AgentOutput named = at < 0 ? null : byNode.get(text.substring(at + NODE.length()));
      if (named == null) {
        hearSrun(text);
      } else {
        byTask.put(labelled.group(1), named);
      }
    } else if (text.endsWith(FAILED)) {
      output.end();
    } else {
      output.hear(text);
    }
  }

  private void hearSrun(String line) {
    // srun remarks on every suspension and resumption of the job.
    if (line.isBlank() || line.endsWith("got SIGCONT")) {
      return;
    }
    if (byTask.size() == byNode.size()) {
      startup.children().say(line);
    } else {
      startup.children().trace(line);
      srunSaid.add(line.strip());
      if (srunSaid.size() > AgentOutput.LINES_SHOWN) {
        srunSaid.removeFirst();
      }
    }
  }

  private synchronized String srunSaid() {
    List<String> errors = srunSaid.stream().filter(line -> line.contains("error: ")).toList();
    return AgentOutput.last(errors.isEmpty() ? srunSaid : errors);
  }

  private void end() {
    byNode.values().forEach(AgentOutput::end);
  }
}
