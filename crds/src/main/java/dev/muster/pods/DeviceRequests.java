package dev.muster.pods;

import dev.muster.api.v1.Device;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.ResourceRequirementsBuilder;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Adds a worker's devices to its resources, without counting any device twice. */
final class DeviceRequests {
  private DeviceRequests() {}

  /**
   * Returns the worker's resources with its devices added.
   *
   * @param attached how many of each resource the attachments need, which is the minimum to request
   */
  static ResourceRequirements add(
      ResourceRequirements written, Optional<Device> device, Map<String, Integer> attached) {
    Map<String, Long> counts = new TreeMap<>();
    attached.keySet().forEach(name -> counts.put(name, inTemplate(written, name)));
    device.ifPresent(
        wanted ->
            counts.put(
                wanted.resource(),
                wanted.count() != null
                    ? wanted.count()
                    : Math.max(1, inTemplate(written, wanted.resource()))));
    attached.forEach((name, least) -> counts.merge(name, (long) least, Math::max));

    ResourceRequirementsBuilder resources = written.edit();
    counts.forEach(
        (name, count) -> {
          Quantity amount = new Quantity(count.toString());
          resources.addToRequests(name, amount).addToLimits(name, amount);
        });
    return resources.build();
  }

  private static long inTemplate(ResourceRequirements written, String name) {
    return Optional.ofNullable(written.getLimits())
        .map(limits -> limits.get(name))
        .or(() -> Optional.ofNullable(written.getRequests()).map(requests -> requests.get(name)))
        .map(amount -> amount.getNumericalAmount().longValue())
        .orElse(0L);
  }
}
