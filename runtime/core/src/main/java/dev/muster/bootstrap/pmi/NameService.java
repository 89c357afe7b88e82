package dev.muster.bootstrap.pmi;

import java.util.Optional;

/** Ports by the names of their services, for all ranks of one launcher. Any thread may call. */
public interface NameService {
  /** False if the name is taken. */
  boolean publish(String service, String port);

  /** False if the name is not published. */
  boolean unpublish(String service);

  Optional<String> lookup(String service);
}
