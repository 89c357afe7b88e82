package dev.muster.bootstrap.pmi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.settings.Release;
import java.net.URLDecoder;
import java.net.URLEncoder;

/**
 * What a rank publishes about itself.
 *
 * @param credit the bytes of unexpected messages that it will hold for each sender
 * @param shmToken the random number in its inbox
 * @param tcp its encoded tcp address, or empty if it does not listen yet
 * @param allowsTcp whether that address is for messages too, and not only for setting verbs up
 */
public record BusinessCard(
    String host, long credit, long shmToken, String tcp, boolean allowsTcp, Verbs verbs) {
  /** Stands for the frames and the layouts too: ranks whose cards agree can talk. */
  public static final String VERSION = "6";

  /** A host's name is only for messages, and must leave room in the PMI value. */
  private static final int MAX_HOST_CHARS = 64;

  /** Whether a rank has verbs. */
  public enum Verbs {
    READY,
    /** Its host has no device, which it does not mention: in most clusters none has. */
    NO_DEVICE,
    /** It was not to use verbs, or has said itself why it cannot. */
    OFF
  }

  public static String key(int rank) {
    return "muster-card-" + rank;
  }

  /** The key of the tcp address of a rank that began to listen after it had published its card. */
  public static String lateAddressKey(int rank) {
    return "muster-tcp-" + rank;
  }

  public String encode() {
    return String.join(
        ";",
        VERSION,
        URLEncoder.encode(Release.version(), UTF_8),
        URLEncoder.encode(host.substring(0, Math.min(host.length(), MAX_HOST_CHARS)), UTF_8),
        Long.toString(credit),
        Long.toString(shmToken),
        tcp,
        Boolean.toString(allowsTcp),
        verbs.name());
  }

  public static BusinessCard decode(int rank, String text) {
    String[] fields = text.split(";", -1);
    if (!fields[0].equals(VERSION)) {
      boolean namesRelease = !fields[0].equals("1") && fields.length > 1;
      throw new DiagnosedException(
          "VersionMismatch",
          "Rank %d runs %s, which speaks version %s of the ranks' protocol. This rank runs Muster %s, which speaks version %s."
              .formatted(
                  rank,
                  namesRelease ? "Muster " + fields[1] : "an earlier Muster",
                  fields[0],
                  Release.version(),
                  VERSION),
          "Use the same release of Muster on every host.");
    }
    return new BusinessCard(
        URLDecoder.decode(fields[2], UTF_8),
        Long.parseLong(fields[3]),
        Long.parseLong(fields[4]),
        fields[5],
        Boolean.parseBoolean(fields[6]),
        Verbs.valueOf(fields[7]));
  }
}
