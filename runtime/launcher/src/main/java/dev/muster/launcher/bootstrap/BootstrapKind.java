package dev.muster.launcher.bootstrap;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.bootstrap.batch.BatchScheduler;
import dev.muster.launcher.hosts.TextFile;
import dev.muster.launcher.options.MpiexecOptions.BootstrapOptions;
import java.io.File;
import java.util.Locale;

/** The bootstraps, as users choose among them. */
enum BootstrapKind {
  /** Uses the batch scheduler if all hosts are its nodes, and otherwise SSH. */
  AUTOMATIC,
  LOCAL,
  SSH,
  RSH,
  SERVICE,
  SLURM,
  PBS,
  /** Agents that listen for this one job, as in an MPIJob. */
  LISTENING;

  /**
   * Chooses the bootstrap. A key or a secret wins over a bootstrap's name, which is often left over
   * in a variable or a manifest.
   *
   * @param secretIsKey whether the variables that name the secret say that it is a service's
   */
  static BootstrapKind of(
      BootstrapOptions bootstrapOptions, boolean hasSecretFile, boolean secretIsKey) {
    BootstrapKind named =
        bootstrapOptions
            .bootstrap()
            .map(BootstrapKind::named)
            .or(() -> bootstrapOptions.program().map(BootstrapKind::ofProgram))
            .orElse(AUTOMATIC);
    if (named == LOCAL) {
      return LOCAL;
    }
    if (bootstrapOptions.passwordFile().isPresent()) {
      return SERVICE;
    }
    if (hasSecretFile) {
      return named == SERVICE || secretIsKey ? SERVICE : LISTENING;
    }
    if (named == SERVICE) {
      throw new DiagnosedException(
          "BadUsage", "The bootstrap service needs its key.", "Give -pwdfile FILE.");
    }
    return named;
  }

  /** Whether the agents are there before the job, and a host's entry may give their port. */
  boolean listens() {
    return this == SERVICE || this == LISTENING;
  }

  /** Whether the user has asked for this scheduler by name. */
  boolean uses(BatchScheduler scheduler) {
    return this
        == switch (scheduler) {
          case SLURM -> SLURM;
          case PBS -> PBS;
        };
  }

  private static BootstrapKind named(String name) {
    return switch (name.strip().toLowerCase(Locale.ROOT)) {
      case "local", "fork" -> LOCAL;
      case "ssh" -> SSH;
      case "rsh" -> RSH;
      case "service" -> SERVICE;
      case "slurm", "srun" -> SLURM;
      case "pbs", "pbsdsh" -> PBS;
      default ->
          throw new DiagnosedException(
              "BadUsage",
              "There is no bootstrap " + TextFile.quote(name) + ".",
              "Give -bootstrap local, ssh, service, slurm or pbs; or rsh, with any remote shell as"
                  + " -bootstrap-exec.");
    };
  }

  private static BootstrapKind ofProgram(String program) {
    return switch (new File(program).getName()) {
      case "srun" -> SLURM;
      case "pbs_tmrsh" -> PBS;
      case "rsh" -> RSH;
      default -> SSH;
    };
  }
}
