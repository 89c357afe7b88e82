package dev.muster.attribute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AttributesTest {
  private static final ObjectKind COMM = new ObjectKind("createCommKeyval", 0, 9);
  private static final ObjectKind TYPE = new ObjectKind("createTypeKeyval");

  private final Keyvals<String, String> keyvals = new Keyvals<>(10, 12);
  private final Attributes<String, String> first = new Attributes<>(keyvals, COMM, "first");
  private final Attributes<String, String> second = new Attributes<>(keyvals, COMM, "second");
  private final List<String> deleted = new ArrayList<>();

  /** A value says how its callbacks treat it. */
  private final AttributeCallbacks<String, String> callbacks =
      new AttributeCallbacks<>() {
        @Override
        public String copy(String object, int keyval, String value) {
          return value.equals("not copied") ? null : value + " from " + object;
        }

        @Override
        public void delete(String object, int keyval, String value) {
          if (value.equals("not deleted")) {
            throw new IllegalStateException("the callback failed");
          }
          deleted.add(value);
        }
      };

  private int create() {
    return keyvals.create(COMM, callbacks);
  }

  @Test
  void duplicateGetsWhatTheCopyCallbacksReturn() {
    int copied = create();
    int dropped = create();
    first.set(copied, "a");
    first.set(dropped, "not copied");

    first.copyTo(second);

    assertThat(second.get(copied)).isEqualTo("a from first");
    assertThat(second.get(dropped)).isNull();
  }

  @Test
  void valuesAreDeletedWhenReplacedAndThenTheLatestFirst() {
    int one = create();
    int other = create();
    first.set(one, "a");
    first.set(other, "b");
    first.set(one, "c");

    first.deleteAll();

    assertThat(deleted).containsExactly("a", "c", "b");
  }

  @Test
  void valueStaysIfItsDeleteCallbackFails() {
    int keyval = create();
    first.set(keyval, "not deleted");

    assertThatThrownBy(() -> first.set(keyval, "b")).hasMessage("the callback failed");
    assertThat(first.get(keyval)).isEqualTo("not deleted");
  }

  @Test
  void freedKeyvalIsValidUntilItsLastAttributeIsDeleted() {
    int keyval = create();
    first.set(keyval, "a");
    keyvals.free(COMM, keyval);

    first.set(keyval, "b");
    first.copyTo(second);
    first.deleteAll();
    assertThat(first.get(keyval)).isNull();
    keyvals.free(COMM, keyval);
    assertThat(second.get(keyval)).isNotNull();

    second.delete(keyval);
    assertThatThrownBy(() -> second.get(keyval)).hasMessageContaining("was freed");
  }

  @Test
  void predefinedKeyvalsAndThoseOfAnotherKindAreRefused() {
    int ofType = keyvals.create(TYPE, callbacks);

    assertThatThrownBy(() -> first.set(9, "a")).hasMessageContaining("predefined");
    assertThatThrownBy(() -> first.get(ofType)).hasMessageContaining("createCommKeyval");
    assertThatThrownBy(() -> keyvals.free(COMM, ofType)).hasMessageContaining("createCommKeyval");
  }

  @Test
  void numbersInUseArePassedOverWhenTheyWrapAround() {
    int held = create();
    first.set(held, "a");
    keyvals.free(COMM, held);
    int freed = create();
    keyvals.free(COMM, freed);

    assertThat(create()).isNotIn(held, freed);
    assertThat(create()).isEqualTo(freed);
    assertThatThrownBy(this::create).hasMessageContaining("limit");
  }
}
