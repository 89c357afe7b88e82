package dev.muster.launcher.bootstrap.starter;

import dev.muster.diagnosis.DiagnosedException;
import dev.muster.launcher.hosts.HostEntry;
import java.util.List;
import java.util.regex.Pattern;

/** Explains, from what it printed, why an OpenSSH client exited before it ran its command. */
final class SshErrors {
  /** In the remedy, HOST stands for the host as ssh was given it, and NAME for it with no user. */
  private record Cause(Pattern line, String meaning, String remedy) {
    Cause(String line, String meaning, String remedy) {
      this(Pattern.compile(line), meaning, remedy);
    }
  }

  /**
   * The first entry that matches is the cause. The order matters, because ssh warns of a changed
   * key even when it goes on.
   */
  private static final List<Cause> CAUSES =
      List.of(
          new Cause(
              "^ssh: Could not resolve hostname",
              "its name is unknown",
              "Correct it, or add it to DNS or /etc/hosts."),
          new Cause(
              "^ssh: connect to host .*: Connection refused",
              "it refuses the connection",
              "Start sshd there."),
          new Cause(
              "^ssh: connect to host ",
              "it cannot be reached",
              "Bring it up, or take it out of the list of hosts."),
          new Cause(
              "Permission denied \\(.*(password|keyboard-interactive)",
              "it accepts none of your keys, and would ask for a password",
              "Give it your key with \"ssh-copy-id HOST\"."),
          new Cause(
              "Permission denied \\(|Too many authentication failures",
              "it accepts none of your keys",
              "Add your key to authorized_keys there, and to ssh-agent if it has a passphrase."),
          new Cause(
              "^(\\w+ )?[Hh]ost key for .* has changed",
              "its host key has changed",
              "If you know why, forget the old one with \"ssh-keygen -R NAME\", and log in once."),
          new Cause(
              "^Host key verification failed",
              "its host key is not known here",
              "Log in once with \"ssh HOST\", and confirm the key."));

  private SshErrors() {}

  static DiagnosedException of(HostEntry host, StartMethod method, List<String> lines) {
    String name = host.addressWithoutUser();
    for (Cause cause : CAUSES) {
      for (String line : lines.reversed()) {
        if (cause.line.matcher(line).find()) {
          String said = AgentStartOutput.last(List.of(line.replaceFirst("\\.$", "")));
          return method.failed(
              host,
              cause.meaning + " (" + said + ")",
              cause
                  .remedy
                  .replace("HOST", "%1$s")
                  .replace("NAME", "%2$s")
                  .formatted(host.address(), name));
        }
      }
    }
    return method.failed(
        host,
        lines.isEmpty() ? "the login ended with no message" : AgentStartOutput.last(lines),
        method.equals(StartMethod.SSH)
            ? "\"echo hostname | ssh " + host.address() + " /bin/sh\" must print its name."
            : "");
  }
}
