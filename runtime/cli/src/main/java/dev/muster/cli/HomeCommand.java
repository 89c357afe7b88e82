package dev.muster.cli;

import dev.muster.launcher.distribution.Distribution;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code muster home}. */
@Command(name = "home", description = "Print the distribution's directory.")
final class HomeCommand implements Runnable {
  @Mixin HelpOption help = new HelpOption();

  @Override
  public void run() {
    System.out.println(Distribution.running().home());
  }
}
