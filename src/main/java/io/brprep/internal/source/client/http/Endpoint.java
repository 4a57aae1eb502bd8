package io.brprep.internal.source.client.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.InetAddresses;
import io.brprep.internal.core.UnusableException;
import java.net.InetAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Optional;

/**
 * The URL of a server or a proxy. Its text leaves out any user name and password.
 *
 * @param login decoded, as {@code user} or {@code user:password}
 * @param writtenPort negative if the URL has none
 * @param path still encoded, and without a slash at its end
 */
public record Endpoint(
    String scheme, Optional<String> login, String host, int writtenPort, String path) {
  /**
   * Takes what Go takes and {@link URI} does not: no scheme, which means plain HTTP; an {@code @}
   * in the login; an underscore in the host.
   */
  public static Endpoint parse(String url, String source) {
    try {
      URI whole = new URI(url.contains("://") ? url : "http://" + url);
      String authority = Settings.given(whole.getRawAuthority()).orElse("");
      int at = authority.lastIndexOf('@');
      String hostAndPort = authority.substring(at + 1);
      URI checked = new URI("//" + hostAndPort.replace('_', 'x')).parseServerAuthority();
      if (whole.getScheme() == null || checked.getHost() == null || checked.getPort() > 0xFFFF) {
        throw new URISyntaxException(url, "Expected a host and a port");
      }
      return new Endpoint(
          whole.getScheme().toLowerCase(Locale.ROOT),
          at < 0 ? Optional.empty() : Optional.of(decode(authority.substring(0, at))),
          hostAndPort.substring(0, checked.getHost().length()).toLowerCase(Locale.ROOT),
          checked.getPort(),
          whole.getRawPath().replaceFirst("/+$", ""));
    } catch (URISyntaxException e) {
      throw new UnusableException(source + " is not a usable URL: " + e.getReason());
    }
  }

  public boolean isTls() {
    return scheme.equals("https");
  }

  int port() {
    return writtenPort >= 0 ? writtenPort : isTls() ? 443 : 80;
  }

  /** The host, if it is written as an address. No resolver is asked. */
  Optional<InetAddress> address() {
    return Optional.of(host)
        .filter(InetAddresses::isUriInetAddress)
        .map(InetAddresses::forUriString);
  }

  boolean isLoopback() {
    return host.equals("localhost") || address().filter(InetAddress::isLoopbackAddress).isPresent();
  }

  /** The JDK's HTTP client refuses such a host, so it is given the host's address instead. */
  public boolean hasUnderscore() {
    return host.contains("_");
  }

  String authority() {
    return withPort(host);
  }

  /** Keeps the URL's own path in front, as a gateway to several clusters needs. */
  String resolve(String pathAndQuery) throws UnknownHostException {
    String target = hasUnderscore() ? InetAddresses.toUriString(InetAddress.getByName(host)) : host;
    return scheme + "://" + withPort(target) + path + pathAndQuery;
  }

  @Override
  public String toString() {
    return scheme + "://" + authority() + path;
  }

  private String withPort(String name) {
    return writtenPort < 0 ? name : name + ":" + writtenPort;
  }

  private static String decode(String login) {
    return URLDecoder.decode(login.replace("+", "%2B"), UTF_8);
  }
}
