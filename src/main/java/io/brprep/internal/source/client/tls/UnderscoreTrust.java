package io.brprep.internal.source.client.tls;

import com.google.common.base.Ascii;
import java.net.Socket;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;

/**
 * Verifies a server whose name has an underscore, which Go allows and the JDK matches with no
 * certificate. The JDK still verifies the chain; only the name is compared here.
 */
final class UnderscoreTrust extends X509ExtendedTrustManager {
  private static final Integer DNS_NAME = 2;

  private final X509TrustManager chains;
  private final String name;

  UnderscoreTrust(X509TrustManager chains, String name) {
    this.chains = chains;
    this.name = name;
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    chains.checkServerTrusted(chain, type);
    Collection<List<?>> names = chain[0].getSubjectAlternativeNames();
    if (names == null
        || names.stream()
            .noneMatch(it -> DNS_NAME.equals(it.get(0)) && covers(it.get(1).toString()))) {
      throw new CertificateException("No subject alternative DNS name matching " + name + " found");
    }
  }

  /** A wildcard stands for the whole first label, and for no more. */
  private boolean covers(String pattern) {
    int dot = name.indexOf('.');
    return Ascii.equalsIgnoreCase(pattern, name)
        || (dot > 0 && Ascii.equalsIgnoreCase(pattern, "*" + name.substring(dot)));
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    checkServerTrusted(chain, type);
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    checkServerTrusted(chain, type);
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return chains.getAcceptedIssuers();
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    throw new CertificateException("only servers are verified");
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    checkClientTrusted(chain, type);
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    checkClientTrusted(chain, type);
  }
}
