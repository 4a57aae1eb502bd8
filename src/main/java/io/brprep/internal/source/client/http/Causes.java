package io.brprep.internal.source.client.http;

import com.google.common.base.Throwables;
import java.io.EOFException;
import java.net.ConnectException;
import java.net.UnknownHostException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.List;
import javax.net.ssl.SSLException;

/** Says in plain words why a request got no answer. */
public final class Causes {
  /** The JDK gives these no type of their own. */
  private static final List<String> HANG_UPS =
      List.of("not processed by peer", "Connection reset", "Broken pipe");

  private Causes() {}

  /** The server closed the connection, as it does to all who share one after a 401. */
  public static boolean isHangUp(Throwable failure) {
    Throwable root = Throwables.getRootCause(failure);
    String message = String.valueOf(root.getMessage());
    return root instanceof EOFException || HANG_UPS.stream().anyMatch(message::contains);
  }

  public static String describe(Throwable failure) {
    List<Throwable> chain = Throwables.getCausalChain(failure);
    String detail =
        Settings.given(Throwables.getRootCause(failure).getMessage())
            .orElse("the connection broke");
    if (has(chain, UnresolvedAddressException.class) || has(chain, UnknownHostException.class)) {
      return "no such host";
    }
    if (has(chain, CertificateExpiredException.class)
        || has(chain, CertificateNotYetValidException.class)) {
      return "its certificate has expired or is not valid yet (" + detail + ")";
    }
    if (has(chain, CertPathBuilderException.class)
        || has(chain, CertPathValidatorException.class)) {
      return "its certificate is not trusted; check the cluster's certificate-authority";
    }
    if (has(chain, CertificateException.class)) {
      return "its certificate was not accepted: " + detail;
    }
    if (has(chain, SSLException.class)) {
      return "TLS failed: " + detail;
    }
    if (has(chain, ConnectException.class)) {
      // The JDK's client reports a refusal without a message.
      return Settings.given(Throwables.getRootCause(failure).getMessage())
          .orElse("connection refused");
    }
    return isHangUp(failure) ? "the connection closed before the answer was whole" : detail;
  }

  private static boolean has(List<Throwable> chain, Class<? extends Throwable> type) {
    return chain.stream().anyMatch(type::isInstance);
  }
}
