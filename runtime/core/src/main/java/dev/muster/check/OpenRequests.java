package dev.muster.check;

import dev.muster.diagnosis.CallSite;
import dev.muster.diagnosis.CallSiteLocator;
import dev.muster.diagnosis.Diagnosis;
import dev.muster.diagnosis.Reporter;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Remembers where each request that has not been completed or freed was started. */
public final class OpenRequests {
  /** The reason of the warning that {@link #report} gives. */
  public static final String LEAKED = "LeakedRequests";

  private static final int MAX_LINES_NAMED = 5;

  private final Map<Object, CallSite> sites = Collections.synchronizedMap(new IdentityHashMap<>());

  private final CallSiteLocator locator;

  public OpenRequests(CallSiteLocator locator) {
    this.locator = locator;
  }

  /** Notes where the program is. */
  public void opened(Object request) {
    sites.put(request, locator.here());
  }

  /** As {@link #opened(Object)}, for a persistent request that was made at {@code origin}. */
  public void opened(Object request, CallSite origin) {
    CallSite start = locator.here();
    sites.put(
        request,
        new CallSite(
            origin.call(), origin.source() + " (" + start.call() + " at " + start.source() + ")"));
  }

  /** Where the program is. */
  public CallSite here() {
    return locator.here();
  }

  public void closed(Object request) {
    sites.remove(request);
  }

  /** Warns of the requests that are still open. Finalize calls it. */
  public void report(Reporter reporter) {
    Map<String, Integer> counts = new TreeMap<>();
    sites.forEach((_, site) -> counts.merge(site.call() + " at " + site.source(), 1, Integer::sum));
    if (!counts.isEmpty()) {
      String lines =
          counts.entrySet().stream()
              .limit(MAX_LINES_NAMED)
              .map(line -> line.getValue() + " from " + line.getKey())
              .collect(Collectors.joining(", "));
      reporter.warn(
          new Diagnosis(
              LEAKED,
              "Requests were still active at Finalize: "
                  + lines
                  + (counts.size() > MAX_LINES_NAMED ? ", and more." : "."),
              "Complete each with a wait or a test, or free it."));
    }
  }
}
