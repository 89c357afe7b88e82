package dev.muster.launcher.bootstrap.starter;

import dev.muster.launcher.bootstrap.batch.Allocation;
import dev.muster.launcher.bootstrap.batch.BatchScheduler;
import dev.muster.launcher.hosts.HostEntry;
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
final class SlurmStarter implements AgentStarter {
  private static final StartMethod SRUN = new StartMethod("SlurmFailed", "with srun");
  private static final String OR_SSH = "To do without srun, give -bootstrap ssh.";
  private static final String NODE = "muster agent on node ";
  private static final String FAILED = "muster agent failed";
  private static final Pattern LABELLED = Pattern.compile("(?s) *(\\d{1,9}): (.*)");

  /** srun would read these, but they describe the user's tasks, and not one task for each node. */
  private static final Pattern TASK_LAYOUT_VARIABLES =
      Pattern.compile(
          "S(LURM|RUN)_(NTASKS_PER_.*|.*_PER_TASK|DISTRIBUTION|HOSTFILE|EXACT|EXCLUSIVE|.*_BIND.*"
              + "|STD.*MODE|INPUT|OUTPUT|ERROR|UNBUFFEREDIO)");

  /**
   * An agent inherits only these variables, as it would from a login. mpiexec sends the others to
   * the ranks, as its options say.
   */
  private static final String EXPORTED =
      "PATH,HOME,USER,LOGNAME,SHELL,LANG,LC_ALL,LC_CTYPE,JAVA_HOME,"
          + String.join(",", BatchScheduler.PER_HOST_VARIABLES);

  /**
   * mpiexec connects to at least this many agents a second. They all start at once, so the last one
   * waits for the others.
   */
  private static final int CONNECTIONS_PER_SECOND = 10;

  private final StartContext context;
  private final List<String> program;
  private final Allocation allocation;
  private final Map<HostEntry, String> nodes;
  private final Map<String, AgentStartOutput> byNode = new LinkedHashMap<>();
  private final Map<String, AgentStartOutput> byTask = new HashMap<>();
  private final List<String> srunOutput = new ArrayList<>();
  private boolean started;

  /**
   * Makes a starter.
   *
   * @param nodes Slurm's name for each of the job's hosts
   */
  SlurmStarter(
      StartContext context,
      List<String> program,
      Allocation allocation,
      Map<HostEntry, String> nodes) {
    this.context = context;
    this.program = program;
    this.allocation = allocation;
    this.nodes = nodes;
    nodes.forEach((host, node) -> byNode.put(node, new AgentStartOutput(host, SRUN, context)));
  }

  @Override
  public InetSocketAddress start(HostEntry host) throws InterruptedException {
    long deadline = context.deadline();
    startStep();
    AgentStartOutput output = Objects.requireNonNull(byNode.get(nodes.get(host)));
    if (output.awaitScript(deadline)) {
      return output.awaitAgent(deadline);
    }
    String said = srunOutput();
    if (output.hasEnded()) {
      throw SRUN.failed(host, said.isEmpty() ? "it exited with no message" : said, OR_SSH);
    }
    throw output.timedOut(said.isEmpty() ? "no answer" : "it said \"" + said + "\", and no more");
  }

  private synchronized void startStep() throws InterruptedException {
    if (started) {
      return;
    }
    started = true;
    ProcessBuilder srun = new ProcessBuilder(command());
    srun.environment().keySet().removeIf(name -> TASK_LAYOUT_VARIABLES.matcher(name).matches());
    // Other steps may run, such as the shell that started mpiexec. Before 20.11, the option is an
    // error.
    srun.environment().put("SLURM_OVERLAP", "1");
    try {
      StarterProcesses.write(
          context.processes().start(srun, this::addLine, this::end), context.secret().reveal());
    } catch (IOException missing) {
      srunOutput.add(String.valueOf(missing.getMessage()));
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
    Duration timeout = context.timeout().plusSeconds(nodes.size() / CONNECTIONS_PER_SECOND);
    return "trap : TERM INT HUP USR1; exec 2>&1; echo \"%s$SLURMD_NODENAME\"; (%s) || echo %s"
        .formatted(
            NODE,
            AgentScript.of(context.distribution(), context.settings().ports(), timeout),
            FAILED);
  }

  private synchronized void addLine(String line) {
    Matcher labelled = LABELLED.matcher(line);
    if (!labelled.matches()) {
      addSrunLine(line);
      return;
    }
    String text = labelled.group(2).strip();
    AgentStartOutput output = byTask.get(labelled.group(1));
    if (output == null) {
      int at = text.indexOf(NODE);
      AgentStartOutput named = at < 0 ? null : byNode.get(text.substring(at + NODE.length()));
      if (named == null) {
        addSrunLine(text);
      } else {
        byTask.put(labelled.group(1), named);
      }
    } else if (text.endsWith(FAILED)) {
      output.end();
    } else {
      output.addLine(text);
    }
  }

  private void addSrunLine(String line) {
    // srun remarks on every suspension and resumption of the job.
    if (line.isBlank() || line.endsWith("got SIGCONT")) {
      return;
    }
    if (byTask.size() == byNode.size()) {
      context.processes().say(line);
    } else {
      context.processes().trace(line);
      srunOutput.add(line.strip());
      if (srunOutput.size() > AgentStartOutput.LINES_SHOWN) {
        srunOutput.removeFirst();
      }
    }
  }

  private synchronized String srunOutput() {
    List<String> errors = srunOutput.stream().filter(line -> line.contains("error: ")).toList();
    return AgentStartOutput.last(errors.isEmpty() ? srunOutput : errors);
  }

  private void end() {
    byNode.values().forEach(AgentStartOutput::end);
  }
}
