package dev.muster.validation;

import dev.muster.api.v1.MPIJobSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The rules for the spec itself, or for each item of one of its lists.
 *
 * @param list the path of that list below the spec; empty for the spec itself
 */
record RuleSet<T>(String list, Function<MPIJobSpec, List<T>> items, List<SpecRule<T>> rules) {
  List<Violation> violations(MPIJobSpec spec) {
    List<Violation> violations = new ArrayList<>();
    List<T> all = items.apply(spec);
    for (int i = 0; i < all.size(); i++) {
      String path = list.isEmpty() ? "spec" : "spec" + list + "[" + i + "]";
      for (SpecRule<T> rule : rules) {
        if (!rule.holds().test(all.get(i))) {
          violations.add(new Violation(path + rule.field(), rule.message()));
        }
      }
    }
    return violations;
  }
}
