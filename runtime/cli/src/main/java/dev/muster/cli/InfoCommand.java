package dev.muster.cli;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.muster.cli.info.HostFacts;
import dev.muster.cli.info.HostFactsText;
import dev.muster.cli.info.HostInspector;
import dev.muster.diagnosis.DiagnosedException;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code muster info}. */
@Command(
    name = "info",
    description = "Show this host's version, CPUs, limits, interfaces, fabrics and settings.")
final class InfoCommand implements Callable<Integer> {
  @Option(names = "--json", description = "Print one line of JSON.")
  boolean json;

  @Mixin HelpOption help = new HelpOption();

  @Override
  public Integer call() throws IOException {
    HostFacts facts = HostInspector.of(Muster.environment());
    System.out.println(
        json ? new ObjectMapper().writeValueAsString(facts) : HostFactsText.of(facts));
    if (facts.badSetting() != null) {
      throw new DiagnosedException(facts.badSetting());
    }
    return 0;
  }
}
