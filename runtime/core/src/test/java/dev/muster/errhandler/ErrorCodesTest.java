package dev.muster.errhandler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class ErrorCodesTest {
  private static final int LAST_CODE = 0x3fffffff;
  private static final int UNKNOWN = 13;

  private final ErrorCodes codes = new ErrorCodes(LAST_CODE, UNKNOWN);

  @Test
  void classOutlivesTheMessage() {
    int code = codes.newCode(6, "no such rank");
    assertThat(codes.message(code)).hasValue("no such rank");

    for (int i = 0; i < 256; i++) {
      codes.newCode(4, "later");
    }

    assertThat(codes.message(code)).isEmpty();
    assertThat(codes.classOf(code)).isEqualTo(6);
  }

  @Test
  void classCanBeRemovedOnlyAfterItsCodesAndACodeAfterItsString() {
    int errorClass = codes.addClass();
    int code = codes.addCode(errorClass);
    codes.addMessage(code, "mine");

    assertThatThrownBy(() -> codes.removeClass(errorClass)).hasMessageContaining("has codes");
    assertThatThrownBy(() -> codes.removeCode(code)).hasMessageContaining("has a string");
    codes.removeMessage(code);
    assertThat(codes.message(code)).hasValue("");
    codes.removeCode(code);
    codes.removeClass(errorClass);

    assertThat(codes.lastUsed()).isEqualTo(LAST_CODE);
    assertThatThrownBy(() -> codes.addCode(errorClass)).hasMessageContaining("has added");
  }

  @Test
  void programAddsItsClassesAndCodesAboveTheLastCode() {
    int errorClass = codes.addClass();
    int code = codes.addCode(errorClass);
    codes.addMessage(code, "mine");

    assertThat(errorClass).isGreaterThan(LAST_CODE).isEqualTo(codes.classOf(errorClass));
    assertThat(codes.lastUsed()).isEqualTo(code);
    assertThat(codes.classOf(code)).isEqualTo(errorClass);
    assertThat(codes.message(code)).hasValue("mine");
    assertThat(codes.classOf(code + 1)).isEqualTo(UNKNOWN);
    assertThatThrownBy(() -> codes.addMessage(6, "theirs")).hasMessageContaining("has added");
  }
}
