package io.brprep.internal.source.client.http;

import com.google.common.base.Splitter;
import com.google.common.net.HostAndPort;
import com.google.common.net.InetAddresses;
import io.brprep.internal.core.UnusableException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Locale;
import java.util.Optional;

/** Chooses a server's proxy by Go's rules. */
public final class Proxies {
  private Proxies() {}

  public static Optional<Endpoint> choose(
      Endpoint server, Optional<String> proxyUrl, Environment environment) {
    if (proxyUrl.isPresent()) {
      return Optional.of(supported(proxyUrl.get(), "the kubeconfig's proxy-url"));
    }
    String variable = server.isTls() ? "HTTPS_PROXY" : "HTTP_PROXY";
    return environment
        .get(variable, variable.toLowerCase(Locale.ROOT))
        .filter(unused -> !server.isLoopback() && !isExempt(server, environment))
        .map(url -> supported(url, variable));
  }

  private static Endpoint supported(String url, String source) {
    Endpoint proxy = Endpoint.parse(url, source);
    if (!proxy.scheme().equals("http")) {
      throw new UnusableException(
          "%s is %s, but %s proxies are not supported; use an http:// proxy, or go through `kubectl proxy`"
              .formatted(source, proxy, proxy.scheme()));
    }
    return proxy;
  }

  private static boolean isExempt(Endpoint server, Environment environment) {
    return Splitter.on(',')
        .trimResults()
        .omitEmptyStrings()
        .splitToStream(environment.get("NO_PROXY", "no_proxy").orElse("").toLowerCase(Locale.ROOT))
        .anyMatch(entry -> entry.equals("*") || matches(entry, server));
  }

  private static boolean matches(String entry, Endpoint server) {
    try {
      if (entry.contains("/")) {
        return server.address().filter(address -> isInRange(address, entry)).isPresent();
      }
      HostAndPort pattern = HostAndPort.fromString(entry);
      return pattern.getPortOrDefault(server.port()) == server.port()
          && matchesHost(pattern.getHost(), server);
    } catch (IllegalArgumentException malformed) {
      return false; // Go passes over an entry that it cannot read.
    }
  }

  private static boolean matchesHost(String pattern, Endpoint server) {
    if (server.address().isPresent()) {
      return server.address().get().equals(InetAddresses.forString(pattern));
    }
    String domain = pattern.startsWith("*.") ? pattern.substring(1) : pattern;
    return server.host().equals(domain)
        || server.host().endsWith(domain.startsWith(".") ? domain : "." + domain);
  }

  private static boolean isInRange(InetAddress address, String cidr) {
    int slash = cidr.indexOf('/');
    byte[] network = InetAddresses.forString(cidr.substring(0, slash)).getAddress();
    int hostBits = network.length * Byte.SIZE - Integer.parseUnsignedInt(cidr.substring(slash + 1));
    BigInteger difference = new BigInteger(1, network).xor(new BigInteger(1, address.getAddress()));
    return network.length == address.getAddress().length && difference.bitLength() <= hostBits;
  }
}
