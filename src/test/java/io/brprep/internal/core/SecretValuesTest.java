package io.brprep.internal.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.brprep.internal.bloodraven.release.Generation;
import io.brprep.internal.output.OutputFormat;
import io.brprep.testing.Command;
import io.brprep.testing.Sample;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          mysqlConf      | loose-authentication_ldap_simple_bind_root_pwd | x | true
          mysqlConf      | keyring_hashicorp_secret_id | x                    | true
          mysqlConf      | innodb_ft_min_token_size    | 2                    | false
          mysqlConf      | max_connections             | 900                  | false
          podAnnotations | example.com/API-Key         | x                    | true
          podAnnotations | dbPass                      | x                    | true
          podAnnotations | bypass                      | x                    | false
          podAnnotations | example.com/tls-secret-name | ledger-tls           | false
          podAnnotations | checks                      | {"password": "x"}    | true
          podAnnotations | note                        | see the token policy | false
          s3             | endpointURL                 | https://u:x@minio    | true
          s3             | endpointURL                 | https://minio:9000   | false
          mysqlConf      | loose-wsrep_sst_auth        | u:x                  | true
          httpGet        | path                        | /up?a=b&token=x      | true
          httpGet        | path                        | /up?full=1           | false
          podAnnotations | vars                        | {name: DB_PASSWORD, value: x} | true
          podAnnotations | vars                        | {name: REGION, value: x}      | false
          credentials    | appSecret                   | ledger-app           | false
          """)
  void aKeyThatTheUserChoseDecides(String block, String key, String value, boolean hidden) {
    assertThat(SecretValues.hides(FieldPath.of("spec", block, key), value)).isEqualTo(hidden);
  }

  /** The digits are what must not show. Each line reaches another message. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spec.mysqlConf         | {loose-ldap_root_pwd: a73519}     | ldap_root_pwd
          spec.mysqlConf         | {ldap_root_pwd: 73519}            | must be a string
          spec.mysqlConf         | {password_history: 73519h}        | will not start
          spec.mysqlConf         | ldap_root_pwd=73519               | must be an object
          spec.podAnnotations    | {example.com/token: a73519}       | example.com/token
          metadata.annotations   | {example.com/token: 73519}        | must be a string
          spec.podAnnotations    | {example.com/db: "//a:73519@db"}  | example.com/db
          spec.extraContainers   | [{name: a, image: b, args: [--password, a73519]}] | extraContainers
          spec.extraContainers   | [{name: a, image: b, env: [{name: TOKEN, value: a73519}]}] | extraContainers
          """)
  void noFormatShowsOne(String field, String value, String told, @TempDir Path folder) {
    Command brprep = Command.in(folder);
    for (Generation generation : Generation.values()) {
      String plain =
          brprep.save(
              "plain.json",
              Sample.good(generation)
                  .with("spec.mysqlConf", "{wait_timeout: '9'}")
                  .with("spec.podAnnotations", "{a: b}"));
      String secret = brprep.save("secret.json", Sample.good(generation).with(field, value));
      assertThat(brprep.run(secret, "--from", plain).out()).contains(told);
      for (OutputFormat format : OutputFormat.values()) {
        String flag = "-o=" + Words.id(format);
        assertThat(brprep.run(secret, "--from", plain, flag).toString()).doesNotContain("73519");
        assertThat(brprep.run(plain, "--from", secret, flag).toString()).doesNotContain("73519");
      }
    }
  }
}
