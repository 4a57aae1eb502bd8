package io.brprep.internal.source.client.tls;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.net.InetAddresses;
import io.brprep.internal.core.UnusableException;
import java.security.SecureRandom;
import java.util.List;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLContextSpi;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLServerSocketFactory;
import javax.net.ssl.SSLSessionContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.StandardConstants;
import javax.net.ssl.TrustManager;

/**
 * {@code tls-server-name}: TLS that asks for and verifies a name other than the URL's host. The
 * JDK's HTTP client has no setting for that, so it is handed engines that are bound to the name.
 */
final class NamedServerTls extends SSLContextSpi {
  private final SSLContext context;
  private final String name;
  private final List<SNIServerName> indication;

  private NamedServerTls(SSLContext context, String name) {
    this.context = context;
    this.name = name;
    this.indication = InetAddresses.isInetAddress(name) ? List.of() : List.of(indicate(name));
  }

  /** {@link SNIHostName} refuses an underscore, so such a name goes as plain bytes. */
  private static SNIServerName indicate(String name) {
    return name.contains("_")
        ? new SNIServerName(StandardConstants.SNI_HOST_NAME, name.getBytes(US_ASCII)) {}
        : new SNIHostName(name);
  }

  static SSLContext of(SSLContext context, String name) {
    try {
      NamedServerTls named = new NamedServerTls(context, name);
      return new SSLContext(named, context.getProvider(), context.getProtocol()) {};
    } catch (IllegalArgumentException e) {
      throw new UnusableException("tls-server-name \"" + name + "\" is not a host name", e);
    }
  }

  @Override
  protected SSLEngine engineCreateSSLEngine(String host, int port) {
    return new FixedNameEngine(context.createSSLEngine(name, port), indication);
  }

  @Override
  protected SSLEngine engineCreateSSLEngine() {
    return engineCreateSSLEngine(name, -1);
  }

  @Override
  protected SSLParameters engineGetDefaultSSLParameters() {
    return context.getDefaultSSLParameters();
  }

  @Override
  protected SSLParameters engineGetSupportedSSLParameters() {
    return context.getSupportedSSLParameters();
  }

  @Override
  protected SSLSessionContext engineGetClientSessionContext() {
    return context.getClientSessionContext();
  }

  @Override
  protected SSLSessionContext engineGetServerSessionContext() {
    return context.getServerSessionContext();
  }

  @Override
  protected SSLSocketFactory engineGetSocketFactory() {
    throw new UnsupportedOperationException("only engines carry the name");
  }

  @Override
  protected SSLServerSocketFactory engineGetServerSocketFactory() {
    throw new UnsupportedOperationException("only engines carry the name");
  }

  @Override
  protected void engineInit(KeyManager[] keys, TrustManager[] trust, SecureRandom random) {
    throw new UnsupportedOperationException("already initialised");
  }
}
