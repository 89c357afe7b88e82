package dev.muster.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The checked values of the verbs fabric's {@link Setting}s, for one rank.
 *
 * @param mtu in bytes
 */
public record VerbsSettings(
    Optional<Device> device,
    OptionalInt gidIndex,
    int trafficClass,
    int serviceLevel,
    OptionalInt mtu) {

  private static final String DEVICE = "([^\\s:/]+)(?::([1-9]\\d{0,2}))?";
  private static final List<String> MTUS = List.of("256", "512", "1024", "2048", "4096");

  /** An RDMA device, and perhaps one of its ports. */
  public record Device(String name, OptionalInt port) {
    @Override
    public String toString() {
      return port.isEmpty() ? name : name + ":" + port.getAsInt();
    }
  }

  static VerbsSettings from(Map<String, String> environment) {
    List<Device> devices = new ArrayList<>();
    for (String device : Settings.list(environment, Setting.VERBS_DEVICE)) {
      devices.add(device(device));
    }
    String mtu = Settings.value(environment, Setting.VERBS_MTU);
    if (!mtu.isEmpty() && !MTUS.contains(mtu)) {
      throw Settings.wrong(Setting.VERBS_MTU, mtu, "one of " + MTUS);
    }
    return new VerbsSettings(
        Settings.ofThisRank(environment, devices),
        upTo(environment, Setting.VERBS_GID_INDEX, 255),
        upTo(environment, Setting.VERBS_TRAFFIC_CLASS, 255).orElseThrow(),
        upTo(environment, Setting.VERBS_SERVICE_LEVEL, 15).orElseThrow(),
        upTo(environment, Setting.VERBS_MTU, 4096));
  }

  private static Device device(String text) {
    Matcher matcher = Pattern.compile(DEVICE).matcher(text);
    if (!matcher.matches()) {
      throw Settings.wrong(
          Setting.VERBS_DEVICE, text, "a device such as mlx5_0, or with its port, mlx5_0:1");
    }
    String port = matcher.group(2);
    return new Device(
        matcher.group(1),
        port == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(port)));
  }

  private static OptionalInt upTo(Map<String, String> environment, Setting setting, int most) {
    String value = Settings.value(environment, setting);
    if (value.isEmpty()) {
      return OptionalInt.empty();
    }
    int number = Digits.parse(value, 4);
    if (number >= 0 && number <= most) {
      return OptionalInt.of(number);
    }
    throw Settings.wrong(setting, value, "a whole number from 0 to " + most);
  }
}
