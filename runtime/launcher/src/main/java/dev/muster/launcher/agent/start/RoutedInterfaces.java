package dev.muster.launcher.agent.start;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The interfaces that may lead to other machines, for a host that has none to probe. */
final class RoutedInterfaces {
  /** These lead to a host's own containers, and often have the same address on every host. */
  private static final Pattern INWARD =
      Pattern.compile("lo|\\*|(docker|br-|virbr|lxcbr|lxdbr|podman|cni|flannel|cali|veth).*");

  private RoutedInterfaces() {}

  /** Returns their names between commas, unless there are none. */
  static Optional<String> ofThisHost() {
    try (InputStream in = new FileInputStream("/proc/net/route")) {
      String names =
          new String(in.readAllBytes(), ISO_8859_1)
              .lines()
              .skip(1)
              .map(route -> route.split("\t", 2)[0])
              .filter(name -> !INWARD.matcher(name).matches())
              .distinct()
              .collect(Collectors.joining(","));
      return names.isEmpty() ? Optional.empty() : Optional.of(names);
    } catch (IOException unreadable) {
      return Optional.empty();
    }
  }
}
