package dev.muster.launcher.bootstrap.starter;

import dev.muster.launcher.hosts.HostEntry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Starts agents over SSH, or by any program that is called as rsh is.
 *
 * <p>The remote command is the one word {@code /bin/sh}, which means the same to every login shell
 * and every wrapper. The script follows on stdin. The secret follows only once the script has
 * answered, so that no login script reads it.
 */
final class SshStarter implements AgentStarter {
  /** More logins at once would strain home directories and directory servers. */
  static final int MAX_CONCURRENT_LOGINS = 32;

  /**
   * A master connection that mpiexec opened would outlive the job, or take other sessions down with
   * it. Keepalives are off so that ssh does not give up during a network outage: a host may kill
   * the processes of a session that has ended.
   */
  static final List<String> SSH_OPTIONS =
      List.of("-xT", "-oBatchMode=yes", "-oControlMaster=no", "-oServerAliveInterval=0", "--");

  private final StartContext context;
  private final List<String> program;
  private final StartMethod method;
  private final String script;
  private final Semaphore logins = new Semaphore(MAX_CONCURRENT_LOGINS, true);

  /**
   * Makes a starter.
   *
   * @param program all the words before the host's name
   */
  SshStarter(StartContext context, List<String> program, StartMethod method) {
    this.context = context;
    this.program = program;
    this.method = method;
    script = AgentScript.of(context.distribution(), context.settings().ports(), context.timeout());
  }

  @Override
  public InetSocketAddress start(HostEntry host) throws InterruptedException {
    logins.acquire();
    try {
      long deadline = context.deadline();
      AgentStartOutput output = new AgentStartOutput(host, method, context);
      Process ssh = run(host, output);
      StarterProcesses.write(ssh, script);
      if (!output.awaitScript(deadline)) {
        throw output.hasEnded()
            ? SshErrors.of(host, method, output.lines())
            : output.timedOut("no answer");
      }
      StarterProcesses.write(ssh, context.secret().reveal());
      return output.awaitAgent(deadline);
    } finally {
      logins.release();
    }
  }

  private Process run(HostEntry host, AgentStartOutput output) throws InterruptedException {
    List<String> command = new ArrayList<>(program);
    command.addAll(List.of(host.address(), "/bin/sh"));
    ProcessBuilder builder = new ProcessBuilder(command);
    // BatchMode does not reach the ssh that logs in to a jump host, which would ask on the
    // terminal.
    if (builder.environment().putIfAbsent("SSH_ASKPASS_REQUIRE", "force") == null) {
      builder.environment().put("SSH_ASKPASS", "/bin/false");
    }
    try {
      return context.processes().start(builder, output::addLine, output::end);
    } catch (IOException missing) {
      throw method.failed(
          host,
          String.valueOf(missing.getMessage()),
          "Install it on this host, or name another with -bootstrap-exec.");
    }
  }
}
