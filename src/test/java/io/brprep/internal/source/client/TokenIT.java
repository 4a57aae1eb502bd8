package io.brprep.internal.source.client;

import static io.brprep.testing.TestCluster.GUEST;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.testing.TestCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokenIT {
  @TempDir Path home;
  private Workstation desk;

  @BeforeEach
  void sitDown() {
    desk = new Workstation(home);
  }

  @Test
  void aTokenFileBesideTheKubeconfig() {
    desk.write(".kube/token", GUEST + "\r\n");
    desk.user.put("tokenFile", "token");
    desk.save();

    desk.assertBothSignInAs(GUEST);
  }

  @Test
  void aTokenFileBeatsAnInlineTokenOnlyIfItCanBeRead() {
    desk.user.put("token", GUEST).put("tokenFile", "token");
    desk.save();
    desk.assertBothSignInAs(GUEST);

    desk.write(".kube/token", "wrong");
    desk.assertBothFail("Unauthorized");
  }

  @Test
  void aMissingOrEmptyTokenFileIsNamed() {
    desk.user.put("tokenFile", "token");
    desk.save();
    desk.assertBothFail(".kube/token: no such file");

    desk.write(".kube/token", "\n");
    assertThat(desk.brprep()).contains(".kube/token is empty");
  }

  @ParameterizedTest
  @CsvSource({"hush, Unauthorized", "'hush\nhush', outside printable ASCII"})
  void aBadTokenIsNotPrinted(String token, String message) {
    desk.user.put("token", token);
    desk.save();

    desk.assertBothFail(message);
    assertThat(desk.brprep()).doesNotContain("hush");
  }

  @Test
  void anOidcTokenIsSentWhileItIsValid() {
    useOidc(Instant.now().plus(Duration.ofHours(1)));

    // The server knows no issuer. It would call a request without a token forbidden.
    desk.assertBothFail("Unauthorized");
  }

  @Test
  void anExpiredOidcTokenLeavesTheKubeconfigAlone() throws IOException {
    Path file = useOidc(Instant.parse("2020-01-01T00:00:00Z"));
    byte[] before = Files.readAllBytes(file);

    assertThat(desk.brprep()).contains("id-token expired at 2020-01-01T00:00:00Z", "kubectl");
    assertThat(file).hasBinaryContent(before);
  }

  @Test
  void anotherAuthProviderIsRefusedByName() {
    desk.user.putObject("auth-provider").put("name", "gcp");
    desk.save();

    desk.assertBothFail("auth-provider \"gcp\" is not supported");
  }

  @Test
  void theAsFlagBeatsTheKubeconfigs() {
    desk.user.put("token", TestCluster.ADMIN).put("as", "from-file").put("as-uid", "7");
    desk.user.putObject("as-user-extra").putArray("example.test/team").add("db");
    desk.save();

    desk.assertBothSignInAs("from-file");
    desk.assertBothSignInAs("from-flag", "--as", "from-flag");
  }

  @Test
  void theGroupFlagsReplaceTheKubeconfigsGroups() {
    desk.user.put("token", TestCluster.ADMIN).put("as", "someone");
    desk.user.putArray("as-groups").add("system:masters");
    desk.save();

    desk.assertBothSay("not found");
    desk.assertBothSignInAs("someone", "--as-group", "tenants");
    desk.assertBothSay("not found", "--as-group", "tenants", "--as-group", "system:masters");
  }

  @Test
  void aGroupNeedsAUser() {
    desk.user.put("token", TestCluster.ADMIN);
    desk.save();

    desk.assertBothFail("pass --as", "--as-group", "tenants");
  }

  private Path useOidc(Instant expiry) {
    byte[] claims = ("{\"exp\":" + expiry.getEpochSecond() + "}").getBytes(UTF_8);
    desk.user
        .putObject("auth-provider")
        .put("name", "oidc")
        .putObject("config")
        .put("idp-issuer-url", desk.server.url())
        .put("client-id", "test")
        .put("refresh-token", "once")
        .put(
            "id-token",
            "e30." + Base64.getUrlEncoder().withoutPadding().encodeToString(claims) + ".c2ln");
    return desk.save();
  }
}
