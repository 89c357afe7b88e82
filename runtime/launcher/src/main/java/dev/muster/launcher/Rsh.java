package dev.muster.launcher;

import dev.muster.launcher.os.Invocation;
import dev.muster.launcher.os.Processes;
import dev.muster.launcher.rsh.RshCommand;

/**
 * The {@code muster rsh} command. The property {@code muster.asSsh} says that it was run as ssh.
 */
public final class Rsh {
  private Rsh() {}

  public static void main(String[] arguments) throws InterruptedException {
    Invocation invocation = MainArguments.read(RshCommand.NAME, arguments);
    boolean asSsh = Boolean.getBoolean("muster.asSsh");
    int code = new RshCommand(invocation.arguments(), invocation.environment(), asSsh).run();
    Processes.exitAtOnce(code);
  }
}
