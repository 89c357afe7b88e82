package dev.muster.cli;

import dev.muster.launcher.Rsh;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code muster rsh}, as the help lists it. bin/muster starts {@link Rsh} without this class. */
@Command(name = "rsh", description = "Run a command on a job's worker, as ssh would.")
final class RshCommand implements Callable<Integer> {
  @Parameters List<String> arguments = new ArrayList<>();

  @Override
  public Integer call() throws InterruptedException {
    Rsh.main(arguments.toArray(String[]::new));
    return 0;
  }
}
