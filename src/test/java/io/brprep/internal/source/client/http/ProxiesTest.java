package io.brprep.internal.source.client.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          api.corp.test      | ''                   | true
          api.corp.test      | *                    | false
          api.corp.test      | a.test , CORP.test,  | false
          corp.test          | corp.test            | false
          mycorp.test        | corp.test            | true
          corp.test          | .corp.test           | true
          api.corp.test      | .corp.test           | false
          api.corp.test      | *.corp.test          | false
          api.corp.test      | corp.test:443        | false
          api.corp.test:6443 | corp.test:443        | true
          api.corp.test      | 192.0.2.0/24         | true
          192.0.2.7          | 192.0.2.7            | false
          192.0.2.7          | 2.7                  | true
          192.0.2.7          | 192.0.2.0/29         | false
          192.0.2.8          | 192.0.2.0/29         | true
          192.0.2.7          | 192.0.2.7/99,a:b,/   | true
          192.0.2.7          | ::/0                 | true
          [2001:db8::1]      | 2001:db8::/32        | false
          [2001:db8::1]      | 2001:db8:0::1        | false
          [2001:db8::1]:6443 | [2001:db8::1]:6443   | false
          localhost:6443     | ''                   | false
          127.0.0.2          | ''                   | false
          [::1]              | ''                   | false
          """)
  void noProxyFollowsGosRules(String host, String noProxy, boolean proxied) {
    var variables = Map.of("HTTPS_PROXY", "proxy.test:3128", "no_proxy", noProxy);

    assertThat(proxyFor("https://" + host, variables).isPresent()).isEqualTo(proxied);
  }

  @Test
  void eachSchemeHasItsVariableAndUpperCaseWins() {
    var variables =
        Map.of(
            "HTTPS_PROXY", "upper.test", "https_proxy", "lower.test", "http_proxy", "plain.test");

    assertThat(proxyFor("https://api.test", variables)).contains("http://upper.test");
    assertThat(proxyFor("http://api.test", variables)).contains("http://plain.test");
  }

  private static Optional<String> proxyFor(String server, Map<String, String> variables) {
    return Proxies.choose(
            Endpoint.parse(server, "server"), Optional.empty(), new Environment(variables))
        .map(Endpoint::toString);
  }
}
