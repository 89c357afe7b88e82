package dev.muster.abi.handle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.muster.abi.constant.Constants;
import dev.muster.diagnosis.ErrorClass;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class HandleTableTest {
  private static final class Thing extends OpaqueObject {}

  private final HandleTable<Thing> handles =
      new HandleTable<>("thing", ErrorClass.ARG, Constants.MPI_KEYVAL_INVALID, _ -> null);

  private Thing create() {
    Thing thing = new Thing();
    handles.export(thing);
    return thing;
  }

  @Test
  void handleFindsItsOwnObjectOrNone() {
    Random random = new Random(1);
    List<Thing> live = new ArrayList<>();
    List<Thing> freed = new ArrayList<>();
    Set<Integer> given = new HashSet<>();
    for (int step = 0; step < 20_000; step++) {
      int choice = random.nextInt(10);
      if (choice < 4 && !live.isEmpty()) {
        freed.add(live.remove(random.nextInt(live.size())));
        handles.release(freed.getLast());
      } else if (choice == 4 && !freed.isEmpty()) {
        live.add(freed.remove(random.nextInt(freed.size())));
        int before = live.getLast().handle;
        assertThat(handles.export(live.getLast())).isEqualTo(before);
      } else {
        live.add(create());
        assertThat(given.add(live.getLast().handle)).isTrue();
      }
    }

    assertThat(live).isNotEmpty().allMatch(thing -> thing.equals(handles.find(thing.handle)));
    assertThat(freed).isNotEmpty().allMatch(thing -> handles.find(thing.handle) == null);
  }

  @Test
  void numbersInUseArePassedOverWhenTheyWrapAround() {
    Thing live = create();
    Thing retained = create();
    Thing freed = create();
    handles.retain(retained);
    handles.release(retained);
    handles.release(freed);

    Thing successor = create();
    while (successor.handle != freed.handle) {
      if (successor.handle == live.handle || successor.handle == retained.handle) {
        throw new AssertionError("a number in use was given out");
      }
      handles.release(successor);
      successor = create();
    }

    assertThat(handles.export(freed)).isNotEqualTo(successor.handle);
    assertThat(List.of(live, retained, freed, successor))
        .allMatch(thing -> thing.equals(handles.find(thing.handle)));
  }
}
