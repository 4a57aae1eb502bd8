package io.brprep.internal.assess.gate;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where a backup is stored, as seen from the cluster, safest first. */
enum Whereabouts {
  OUTSIDE,
  /** The endpoint could be on either side, which only a person can settle. */
  EITHER,
  /** Nothing names the place. */
  UNTOLD,
  INSIDE;

  private static final Pattern HOST =
      Pattern.compile("(?:\\w+://)?(?:[^/@]*@)?(\\[[^]]*]|[^:/?#]*)");

  /**
   * The unspecified, loopback, link-local, private and shared (RFC 6598) ranges, in Java's
   * spelling.
   */
  private static final Pattern PRIVATE_ADDRESS =
      Pattern.compile(
          "(0|10|127|169\\.254|192\\.168|172\\.(1[6-9]|2\\d|3[01])|100\\.(6[4-9]|[7-9]\\d|1[01]\\d|12[0-7]))\\..*"
              + "|::1?|f[cde]\\p{XDigit}{2}:.*");

  /** Of an S3 endpoint. Without one, a bucket is one of AWS. */
  static Whereabouts ofEndpoint(String endpoint) {
    if (endpoint.isEmpty()) {
      return OUTSIDE;
    }
    Matcher url = HOST.matcher(endpoint.strip().toLowerCase(Locale.ROOT));
    String host = url.lookingAt() ? CharMatcher.is('.').trimTrailingFrom(url.group(1)) : "";
    if (InetAddresses.isUriInetAddress(host)) {
      String address = InetAddresses.toAddrString(InetAddresses.forUriString(host));
      return PRIVATE_ADDRESS.matcher(address).matches() ? EITHER : OUTSIDE;
    }
    List<String> labels = Splitter.on('.').splitToList(host);
    if (labels.size() == 1 || labels.lastIndexOf("svc") > 0) {
      return INSIDE;
    }
    // Two labels may be SERVICE.NAMESPACE, which a pod's search path completes.
    return labels.size() == 2 || host.endsWith(".cluster.local") ? EITHER : OUTSIDE;
  }
}
