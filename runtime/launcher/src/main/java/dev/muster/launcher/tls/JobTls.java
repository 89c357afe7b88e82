package dev.muster.launcher.tls;

import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.concurrent.CompletableFuture;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509ExtendedKeyManager;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** TLS 1.3 in which each end proves that it holds the job's key, and trusts no other. */
public final class JobTls {
  private final CompletableFuture<SSLContext> context;

  /** Derives the key on another thread, as that takes long and no connection needs it at once. */
  public JobTls(JobSecret secret) {
    context =
        CompletableFuture.supplyAsync(
            () -> contextOf(secret), Thread.ofPlatform().name("tls").daemon()::start);
  }

  private static SSLContext contextOf(JobSecret secret) {
    try {
      JobCertificate ours = JobCertificate.of(secret);
      SSLContext context = SSLContext.getInstance("TLSv1.3");
      context.init(
          new KeyManager[] {new JobKeyManager(ours)},
          new TrustManager[] {new JobTrustManager(ours)},
          null);
      return context;
    } catch (GeneralSecurityException missing) {
      throw new IllegalStateException("This JVM lacks TLS 1.3 or Ed25519.", missing);
    }
  }

  public SSLEngine engine(boolean agent) {
    SSLEngine engine = context.join().createSSLEngine();
    engine.setUseClientMode(!agent);
    SSLParameters parameters = engine.getSSLParameters();
    parameters.setProtocols(new String[] {"TLSv1.3"});
    parameters.setNeedClientAuth(true);
    // By default a client also makes a P-256 key that is never used, which delays the ranks' start.
    parameters.setNamedGroups(new String[] {"x25519"});
    engine.setSSLParameters(parameters);
    return engine;
  }

  /** The other end derived its key from another secret. */
  public static final class WrongSecretException extends CertificateException {
    private static final long serialVersionUID = 1;
  }

  public record JobTrustManager(JobCertificate ours) implements X509TrustManager {
    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type)
        throws WrongSecretException {
      if (!chain[0].getPublicKey().equals(ours.certificate().getPublicKey())) {
        throw new WrongSecretException();
      }
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type)
        throws WrongSecretException {
      checkClientTrusted(chain, type);
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
      return new X509Certificate[0];
    }
  }

  public static final class JobKeyManager extends X509ExtendedKeyManager {
    private static final String ALIAS = "job";

    private final JobCertificate ours;

    public JobKeyManager(JobCertificate ours) {
      this.ours = ours;
    }

    @Override
    public String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
      return ALIAS;
    }

    @Override
    public String chooseEngineServerAlias(String type, Principal[] issuers, SSLEngine engine) {
      return ALIAS;
    }

    @Override
    public X509Certificate[] getCertificateChain(String alias) {
      return new X509Certificate[] {ours.certificate()};
    }

    @Override
    public PrivateKey getPrivateKey(String alias) {
      return ours.key();
    }

    @Override
    public String[] getClientAliases(String type, Principal[] issuers) {
      return new String[] {ALIAS};
    }

    @Override
    public String[] getServerAliases(String type, Principal[] issuers) {
      return new String[] {ALIAS};
    }

    @Override
    public String chooseClientAlias(String[] types, Principal[] issuers, @Nullable Socket socket) {
      return ALIAS;
    }

    @Override
    public String chooseServerAlias(String type, Principal[] issuers, @Nullable Socket socket) {
      return ALIAS;
    }
  }
}
