package dev.muster.pods.template;

import dev.muster.plan.Attempt;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import java.util.HexFormat;
import java.util.random.RandomGenerator;

/** The Secret with which an attempt's launcher and agents authenticate each other. */
public final class AttemptSecret {
  public static final String VOLUME = "muster-secret";
  static final String DIRECTORY = "/etc/muster/secret";
  private static final String KEY = "token";
  public static final String FILE = DIRECTORY + "/" + KEY;

  private AttemptSecret() {}

  public static Secret build(Attempt attempt, RandomGenerator random) {
    byte[] token = new byte[32];
    random.nextBytes(token);
    return new SecretBuilder()
        .withMetadata(attempt.metadata(attempt.secretName()))
        .withImmutable(true)
        .addToStringData(KEY, HexFormat.of().formatHex(token))
        .build();
  }
}
