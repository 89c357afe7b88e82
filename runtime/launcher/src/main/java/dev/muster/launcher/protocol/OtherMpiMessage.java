package dev.muster.launcher.protocol;

/** A message that an agent sends only for ranks which run on another MPI than Muster's. */
public interface OtherMpiMessage {}
