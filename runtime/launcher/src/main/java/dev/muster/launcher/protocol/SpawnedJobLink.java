package dev.muster.launcher.protocol;

/** The part of a link that belongs to one spawned job. */
public record SpawnedJobLink(int job, ControlLink link) implements ControlLink {
  @Override
  public void send(ControlMessage message) {
    link.send(new ControlMessage.ForSpawnedJob(job, message));
  }

  @Override
  public void close() {
    // The link outlasts the spawned job.
  }
}
