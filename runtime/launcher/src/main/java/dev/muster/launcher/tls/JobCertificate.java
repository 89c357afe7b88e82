package dev.muster.launcher.tls;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.EdECPrivateKeySpec;
import java.security.spec.NamedParameterSpec;
import javax.crypto.KDF;
import javax.crypto.spec.HKDFParameterSpec;
import org.bouncycastle.asn1.ASN1Encoding;
import org.bouncycastle.asn1.ASN1Integer;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.DERBitString;
import org.bouncycastle.asn1.DERGeneralizedTime;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.AlgorithmIdentifier;
import org.bouncycastle.asn1.x509.Certificate;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.asn1.x509.TBSCertificate;
import org.bouncycastle.asn1.x509.Time;
import org.bouncycastle.asn1.x509.V1TBSCertificateGenerator;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/**
 * An Ed25519 key that is derived from the job's secret, with a self-signed certificate for it.
 * Everyone who has the secret derives the same key, so there is no certificate authority and
 * nothing to distribute.
 *
 * <p>The derivation must never change: two releases of Muster have to finish the TLS handshake
 * before they can compare their versions. Bouncy Castle does the two things for which the JDK has
 * no API, which are to compute the public key of a given private key and to write a certificate.
 */
public record JobCertificate(PrivateKey key, X509Certificate certificate) {
  /** The algorithm id-Ed25519 of RFC 8410. */
  private static final AlgorithmIdentifier ED25519 =
      new AlgorithmIdentifier(new ASN1ObjectIdentifier("1.3.101.112"));

  public static JobCertificate of(JobSecret secret) throws GeneralSecurityException {
    byte[] privateKey =
        KDF.getInstance("HKDF-SHA256")
            .deriveData(
                HKDFParameterSpec.ofExtract()
                    .addIKM(secret.reveal().getBytes(UTF_8))
                    .thenExpand("muster control key".getBytes(UTF_8), Ed25519.SECRET_KEY_SIZE));
    return new JobCertificate(
        KeyFactory.getInstance("Ed25519")
            .generatePrivate(new EdECPrivateKeySpec(NamedParameterSpec.ED25519, privateKey)),
        (X509Certificate)
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(selfSigned(privateKey))));
  }

  private static byte[] selfSigned(byte[] privateKey) throws CertificateEncodingException {
    byte[] publicKey = new byte[Ed25519.PUBLIC_KEY_SIZE];
    Ed25519.generatePublicKey(privateKey, 0, publicKey, 0);
    TBSCertificate unsigned = unsigned(publicKey);
    try {
      byte[] content = unsigned.getEncoded(ASN1Encoding.DER);
      byte[] signature = new byte[Ed25519.SIGNATURE_SIZE];
      Ed25519.sign(privateKey, 0, publicKey, 0, content, 0, content.length, signature, 0);
      return new Certificate(unsigned, ED25519, new DERBitString(signature))
          .getEncoded(ASN1Encoding.DER);
    } catch (IOException unencodable) {
      throw new CertificateEncodingException(unencodable);
    }
  }

  /** Only the key is ever checked. The other fields are there because X.509 requires them. */
  private static TBSCertificate unsigned(byte[] publicKey) {
    X500Name name = new X500Name("CN=muster");
    V1TBSCertificateGenerator fields = new V1TBSCertificateGenerator();
    fields.setSerialNumber(new ASN1Integer(1));
    fields.setSignature(ED25519);
    fields.setIssuer(name);
    fields.setSubject(name);
    fields.setStartDate(time("19700101000000Z"));
    fields.setEndDate(time("99991231235959Z"));
    fields.setSubjectPublicKeyInfo(new SubjectPublicKeyInfo(ED25519, publicKey));
    return fields.generateTBSCertificate();
  }

  /** The constructors that take a String or a Date load the JDK's locale data, which is slow. */
  private static Time time(String generalizedTime) {
    return new Time(new DERGeneralizedTime(generalizedTime.getBytes(UTF_8)));
  }
}
