package dev.muster.launcher.tls;

import static org.assertj.core.api.Assertions.assertThat;

import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import org.junit.jupiter.api.Test;

class JobCertificateTest {
  /** The expected key is what {@code openssl kdf} and {@code openssl pkey -pubout} derive. */
  @Test
  void everyReleaseDerivesTheSameKeyAndSignsItsCertificateWithIt() throws GeneralSecurityException {
    X509Certificate certificate =
        JobCertificate.of(JobSecret.of("s".repeat(32), "test")).certificate();
    assertThat(certificate.getPublicKey().getEncoded())
        .asBase64Encoded()
        .isEqualTo("MCowBQYDK2VwAyEAwgRk2Ezanr57/6xBMwyYUUgPtD8rL/emZoT7swR3I0E=");
    certificate.verify(certificate.getPublicKey());
    certificate.checkValidity();
  }
}
