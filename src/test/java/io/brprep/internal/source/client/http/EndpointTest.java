package io.brprep.internal.source.client.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.core.UnusableException;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EndpointTest {
  @ParameterizedTest
  @CsvSource({
    "HTTPS://Api_1.test:6443/a%20b/, https://api_1.test:6443/a%20b, ''",
    "proxy.test:3128, http://proxy.test:3128, ''",
    "http://ann@corp.test:p@ss+%2F@my_proxy, http://my_proxy, ann@corp.test:p@ss+/",
    "http://ann@[::1]:8, http://[::1]:8, ann"
  })
  void aUrlIsReadAsGoReadsIt(String url, String text, String login) {
    Endpoint endpoint = Endpoint.parse(url, "it");

    assertThat(endpoint).hasToString(text);
    assertThat(endpoint.login().orElse("")).isEqualTo(login);
  }

  @Test
  void anyTextIsReadOrRefusedWithoutShowingItsLogin() {
    var random = new Random(1);
    var pieces =
        List.of(
            "://", "http", "a", "_", "@", ":", "/", "%", "%2F", "[", "]", "::1", "9", ".", "?",
            " ");
    int read = 0;
    for (int i = 0; i < 20_000; i++) {
      var url = new StringBuilder(i % 2 == 0 ? "http://ann:hush@" : "");
      random.ints(random.nextInt(7), 0, pieces.size()).forEach(n -> url.append(pieces.get(n)));
      try {
        assertThat(Endpoint.parse(url.toString(), "it").toString()).doesNotContain("hush");
        read++;
      } catch (UnusableException e) {
        assertThat(e).hasMessageNotContaining("hush");
      }
    }
    assertThat(read).isGreaterThan(500);
  }
}
