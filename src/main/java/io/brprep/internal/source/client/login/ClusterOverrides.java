package io.brprep.internal.source.client.login;

import io.brprep.internal.core.UnusableException;
import io.fabric8.kubernetes.api.model.Cluster;
import java.util.Optional;

/**
 * The flags that replace the context's cluster, or settings of it.
 *
 * @param name of another cluster in the kubeconfig
 */
public record ClusterOverrides(
    Optional<String> name,
    Optional<String> server,
    Optional<String> certificateAuthority,
    Optional<String> tlsServerName,
    boolean insecureSkipTlsVerify,
    boolean disableCompression) {

  void applyTo(Cluster cluster) {
    if (insecureSkipTlsVerify && certificateAuthority.isPresent()) {
      throw new UnusableException(
          "--certificate-authority and --insecure-skip-tls-verify contradict each other; pass one");
    }
    server.ifPresent(cluster::setServer);
    // The kubeconfig's name for the certificate belongs to the kubeconfig's server.
    if (server.isPresent() || tlsServerName.isPresent()) {
      cluster.setTlsServerName(tlsServerName.orElse(""));
    }
    // Either flag replaces all that the kubeconfig says about trust.
    if (insecureSkipTlsVerify || certificateAuthority.isPresent()) {
      cluster.setInsecureSkipTlsVerify(insecureSkipTlsVerify);
      cluster.setCertificateAuthority(certificateAuthority.orElse(""));
      cluster.setCertificateAuthorityData("");
    }
    if (disableCompression) {
      cluster.setDisableCompression(true);
    }
  }
}
