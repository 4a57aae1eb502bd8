package io.brprep.internal.source.client.tls;

import io.brprep.internal.kubernetes.values.Pem;
import io.brprep.internal.kubernetes.values.PrivateKeys;
import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Presents one certificate chain. A key store would spend 60 ms encrypting the key, and would go on
 * anonymously if the server did not list the certificate's issuer.
 */
public final class ClientCertificate extends X509ExtendedKeyManager {
  private static final String ALIAS = "client";

  private final List<X509Certificate> chain;
  private final PrivateKey key;

  /** Both are PEM. The owner starts an error's message: "the kubeconfig's". */
  public ClientCertificate(byte[] certificate, byte[] key, String owner) {
    this.chain = Pem.certificates(certificate, owner + " client certificate");
    this.key = PrivateKeys.read(key, chain.get(0).getPublicKey(), owner + " client key");
  }

  @Override
  public String chooseEngineClientAlias(String[] types, Principal[] issuers, SSLEngine engine) {
    return ALIAS;
  }

  @Override
  public String chooseClientAlias(String[] types, Principal[] issuers, Socket socket) {
    return ALIAS;
  }

  @Override
  public String[] getClientAliases(String type, Principal[] issuers) {
    return new String[] {ALIAS};
  }

  @Override
  public X509Certificate[] getCertificateChain(String alias) {
    return chain.toArray(X509Certificate[]::new);
  }

  @Override
  public PrivateKey getPrivateKey(String alias) {
    return key;
  }

  @Override
  public @Nullable String chooseServerAlias(String type, Principal[] issuers, Socket socket) {
    return null;
  }

  @Override
  public String @Nullable [] getServerAliases(String type, Principal[] issuers) {
    return null;
  }
}
