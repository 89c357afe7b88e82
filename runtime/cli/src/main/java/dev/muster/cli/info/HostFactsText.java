package dev.muster.cli.info;

import dev.muster.cli.info.HostFacts.Cpus;
import dev.muster.cli.info.HostFacts.FabricStatus;
import dev.muster.cli.info.HostFacts.Iface;
import dev.muster.cli.info.HostFacts.Limits;
import dev.muster.cli.info.HostFacts.RdmaPort;
import dev.muster.cli.info.HostFacts.SettingValue;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@link HostFacts} for a person to read. */
public final class HostFactsText {
  private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");

  private final List<String> lines = new ArrayList<>();

  private HostFactsText() {}

  public static String of(HostFacts facts) {
    HostFactsText text = new HostFactsText();
    text.lines.add("Muster " + facts.version() + " on " + facts.host());
    text.row("system", facts.system());
    text.row("java", facts.java());
    text.cpus(facts.cpus());
    text.limits(facts.limits());
    text.heading("Interfaces");
    facts.interfaces().forEach(text::iface);
    if (!facts.rdmaPorts().isEmpty()) {
      text.heading("RDMA ports");
      facts.rdmaPorts().forEach(text::port);
    }
    text.heading("Fabrics");
    facts.fabrics().forEach(text::fabric);
    text.heading("Settings");
    facts.settings().forEach(text::setting);
    if (!facts.ignored().isEmpty()) {
      text.row("ignored", String.join(", ", facts.ignored()));
    }
    return String.join("\n", text.lines);
  }

  /** Formats a size, such as {@code 1.5 GiB}. */
  public static String bytes(@Nullable Long count) {
    if (count == null) {
      return "unlimited";
    }
    int unit = Math.clamp((63 - Long.numberOfLeadingZeros(count)) / 10, 0, UNITS.size() - 1);
    return decimal((double) count / (1L << (10 * unit))) + " " + UNITS.get(unit);
  }

  private void cpus(Cpus cpus) {
    heading("CPUs");
    row("allowed", cpus.allowed() + " (" + cpus.count() + " of " + cpus.online() + ")");
    row("cores", String.valueOf(cpus.cores()));
    row("quota", cpus.quota() == null ? "none" : decimal(cpus.quota()));
  }

  private void limits(Limits limits) {
    heading("Limits");
    row("memory", bytes(limits.memoryBytes()));
    row("locked memory", bytes(limits.lockedMemoryBytes()));
    row("stack", bytes(limits.stackBytes()));
    row("open files", count(limits.openFiles()));
    row("processes", count(limits.processes()));
  }

  private void iface(Iface iface) {
    String speed = iface.megabits() == null ? "" : decimal(iface.megabits() / 1e3) + " Gbit/s, ";
    row(
        iface.name(),
        "%s, %sMTU %s, %s"
            .formatted(
                iface.up() ? "up" : "down",
                speed,
                iface.mtu(),
                String.join(" ", iface.addresses())));
  }

  private void port(RdmaPort port) {
    row(
        port.name(),
        port.kind() + ", " + port.state() + ", " + decimal(port.gigabits()) + " Gbit/s");
    port.gids().forEach(gid -> row("", "GID " + gid));
  }

  private void fabric(FabricStatus fabric) {
    String state = fabric.usable() ? "usable" : "unusable";
    String allowed = fabric.allowed() ? "" : ", and not in MUSTER_FABRICS";
    row(fabric.name(), state + allowed + ": " + fabric.detail());
  }

  private void setting(SettingValue setting) {
    String value = setting.value().isEmpty() ? "unset" : setting.value();
    row(
        setting.name(),
        setting.source().equals("default") ? value : value + " (from " + setting.source() + ")");
  }

  private void heading(String title) {
    lines.add("");
    lines.add(title);
  }

  private void row(String label, String value) {
    lines.add("  %-26s  %s".formatted(label, value).replaceAll("\\p{Cc}", " "));
  }

  private static String count(@Nullable Long limit) {
    return limit == null ? "unlimited" : limit.toString();
  }

  private static String decimal(double value) {
    return BigDecimal.valueOf(value)
        .setScale(value < 1 ? 2 : 1, RoundingMode.HALF_UP)
        .stripTrailingZeros()
        .toPlainString();
  }
}
