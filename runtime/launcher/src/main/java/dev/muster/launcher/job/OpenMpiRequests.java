package dev.muster.launcher.job;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.launcher.pmix.PmixExchange;
import dev.muster.launcher.pmix.PmixProgram;
import dev.muster.launcher.pmix.PmixSession;
import dev.muster.launcher.protocol.ControlMessage.PmixReply;
import dev.muster.launcher.protocol.ControlMessage.PmixRequest;
import dev.muster.launcher.protocol.JobFailure;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Carries out what Open MPI's ranks ask of other worlds. A spawn that fails ends the whole job,
 * because an error code cannot give the cause, and in Open MPI 4 reaches only the call's root.
 */
final class OpenMpiRequests {
  private final Worlds worlds;
  private final Consumer<JobFailure> failJob;
  private final PmixExchange exchange;

  OpenMpiRequests(Worlds worlds, LongSupplier clock, Consumer<JobFailure> failJob) {
    this.worlds = worlds;
    this.failJob = failJob;
    exchange = new PmixExchange(clock);
    exchange.add(worlds.first);
  }

  void handle(World world, int hostIndex, PmixRequest request) {
    int rank = request.rank();
    try {
      exchange.handle(
          world,
          rank,
          request.bytes(),
          reply -> world.agents.send(hostIndex, new PmixReply(request.id(), reply)),
          (programs, started) -> spawn(world, rank, programs, started));
    } catch (IllegalArgumentException malformed) {
      fail(world, rank, PmixSession.malformed().diagnosis());
    }
  }

  void tick() {
    exchange
        .tick()
        .ifPresent(
            absent ->
                fail(
                    (World) absent.job(),
                    absent.rank(),
                    new Diagnosis(
                        "RankLeft",
                        "has exited, but other ranks wait for it to connect or disconnect.",
                        "Call MPI_Comm_disconnect on both sides.")));
  }

  private void spawn(
      World parent, int rank, List<PmixProgram> programs, Consumer<PmixExchange.Job> started) {
    try {
      exchange.add(worlds.spawnOpenMpi(parent, rank, programs, started::accept, failJob));
    } catch (IllegalArgumentException | DiagnosedException refused) {
      String evidence = "cannot spawn: " + refused.getMessage();
      fail(parent, rank, new Diagnosis("SpawnFailed", evidence.replaceFirst("\\.?$", "."), ""));
    }
  }

  private void fail(World world, int rank, Diagnosis diagnosis) {
    String host = world.spec.placement().hostNameOf(rank);
    failJob.accept(world.withJobName(JobFailure.ofRank(rank, host, 1, diagnosis)));
  }
}
