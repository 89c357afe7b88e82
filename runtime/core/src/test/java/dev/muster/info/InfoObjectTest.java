package dev.muster.info;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class InfoObjectTest {
  @Test
  void limitsCountCharactersOrBytes() {
    InfoObject ofJava = new InfoObject(new InfoLimits(2, 1, 2, false), Map.of());
    InfoObject ofC = new InfoObject(new InfoLimits(2, 0, 2, true), Map.of());

    ofJava.set("éé", "éé");
    ofC.set("é", "");

    assertThat(ofJava.toMap()).isEqualTo(Map.of("éé", "éé"));
    assertThat(ofC.toMap()).isEqualTo(Map.of("é", ""));
    assertThatThrownBy(() -> ofJava.set("k", ""))
        .hasMessage("the value has 0 characters; it may have 1 to 2");
    assertThatThrownBy(() -> ofC.set("éé", "v"))
        .hasMessage("the key has 4 bytes; it may have 1 to 2");
  }
}
