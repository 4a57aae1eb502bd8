package io.brprep.internal.cli.flags;

import io.brprep.internal.source.client.login.ClusterOverrides;
import io.brprep.internal.source.client.login.ConnectionFlags;
import io.brprep.internal.source.client.login.UserOverrides;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** kubectl's own flags: which cluster, as whom, and in which namespace. */
public final class ClusterFlags {
  private static final int VERBOSITY_OF_REQUESTS = 6;

  @Option(
      names = {"-n", "--namespace"},
      paramLabel = "NAME",
      converter = Converters.Namespace.class,
      description = "The namespace.")
  public Optional<String> namespace = Optional.empty();

  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      converter = Converters.NoneIfEmpty.class,
      description = "The kubeconfig to use.")
  public Optional<String> kubeconfig = Optional.empty();

  @Option(
      names = "--context",
      paramLabel = "NAME",
      converter = Converters.NoneIfEmpty.class,
      description = "The kubeconfig's context to use.")
  public Optional<String> context = Optional.empty();

  @Option(
      names = "--cluster",
      paramLabel = "NAME",
      converter = Converters.NoneIfEmpty.class,
      description = "The kubeconfig's cluster to use.")
  public Optional<String> cluster = Optional.empty();

  @Option(
      names = "--user",
      paramLabel = "NAME",
      converter = Converters.NoneIfEmpty.class,
      description = "The kubeconfig's user to use.")
  Optional<String> user = Optional.empty();

  @Option(
      names = {"-s", "--server"},
      paramLabel = "URL",
      converter = Converters.NoneIfEmpty.class,
      description = "The API server's address.")
  public Optional<String> server = Optional.empty();

  @Option(
      names = "--token",
      paramLabel = "TOKEN",
      converter = Converters.NoneIfEmpty.class,
      description = "A bearer token to sign in with.")
  Optional<String> token = Optional.empty();

  @Option(
      names = "--client-certificate",
      paramLabel = "FILE",
      converter = Converters.NoneIfEmpty.class,
      description = "A certificate to sign in with.")
  Optional<String> clientCertificate = Optional.empty();

  @Option(
      names = "--client-key",
      paramLabel = "FILE",
      converter = Converters.NoneIfEmpty.class,
      description = "That certificate's key.")
  Optional<String> clientKey = Optional.empty();

  @Option(
      names = "--certificate-authority",
      paramLabel = "FILE",
      converter = Converters.NoneIfEmpty.class,
      description = "Who signed the server's certificate.")
  Optional<String> certificateAuthority = Optional.empty();

  @Option(
      names = "--tls-server-name",
      paramLabel = "NAME",
      converter = Converters.NoneIfEmpty.class,
      description = "The name in the server's certificate.")
  Optional<String> tlsServerName = Optional.empty();

  @Option(
      names = "--insecure-skip-tls-verify",
      description = "Do not verify the server's certificate.")
  boolean insecureSkipTlsVerify;

  @Option(
      names = "--as",
      paramLabel = "USER",
      converter = Converters.NoneIfEmpty.class,
      description = "A user to impersonate.")
  Optional<String> as = Optional.empty();

  @Option(
      names = "--as-group",
      paramLabel = "GROUP",
      description = "A group to impersonate; may be repeated.")
  List<String> asGroups = new ArrayList<>();

  @Option(
      names = "--as-uid",
      paramLabel = "UID",
      converter = Converters.NoneIfEmpty.class,
      description = "A uid to impersonate.")
  Optional<String> asUid = Optional.empty();

  @Option(
      names = "--request-timeout",
      paramLabel = "D",
      converter = Converters.Timeout.class,
      description = "The limit for each request; 10s by default, 0 for none.")
  Duration requestTimeout = Duration.ofSeconds(10);

  @Option(names = "--disable-compression", description = "Ask for answers without gzip.")
  boolean disableCompression;

  @Option(
      names = "--kuberc",
      paramLabel = "FILE",
      converter = Converters.NoneIfEmpty.class,
      description = "kubectl's preferences, which may forbid exec plugins.")
  Optional<String> kuberc = Optional.empty();

  @Option(
      names = "--cache-dir",
      paramLabel = "DIR",
      converter = Converters.NoneIfEmpty.class,
      description = "Accepted and ignored: brprep keeps no cache.")
  Optional<String> cacheDir = Optional.empty();

  @Option(
      names = {"-v", "--v"},
      paramLabel = "LEVEL",
      description = "From 6, log each request to standard error.")
  int verbosity;

  public boolean logsRequests() {
    return verbosity >= VERBOSITY_OF_REQUESTS;
  }

  public ConnectionFlags connection() {
    return new ConnectionFlags(
        kubeconfig,
        kuberc,
        context,
        new ClusterOverrides(
            cluster,
            server,
            certificateAuthority,
            tlsServerName,
            insecureSkipTlsVerify,
            disableCompression),
        new UserOverrides(user, token, clientCertificate, clientKey, as, asUid, asGroups),
        requestTimeout);
  }
}
