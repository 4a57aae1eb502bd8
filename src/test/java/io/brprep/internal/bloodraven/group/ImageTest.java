package io.brprep.internal.bloodraven.group;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImageTest {
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          # image,                        repository,           floats, version
          mysql,                          mysql,                true,   none
          mysql:,                         mysql,                true,   none
          mysql:latest,                   mysql,                true,   none
          mysql:9,                        mysql,                true,   none
          mysql:9.7,                      mysql,                false,  9.7
          example.com:5000/db,            example.com:5000/db,  true,   none
          example.com:5000/db:8.4.6-ol9,  example.com:5000/db,  false,  8.4.6
          mysql@sha256:ab12,              mysql,                false,  none
          mysql:9.7.1@sha256:ab12,        mysql,                false,  9.7.1
          """)
  void readsPastPortsSuffixesAndDigests(
      String text, String repository, boolean floats, String version) {
    var image = new Image(text);

    assertThat(image.repository()).isEqualTo(repository);
    assertThat(image.isFloating()).isEqualTo(floats);
    assertThat(image.version().map(Object::toString).orElse("none")).isEqualTo(version);
  }

  @ParameterizedTest
  @CsvSource({
    "9.7.2, true",
    "Example.com:5000/db/my_sql:9.7.2-ol9, true",
    "mysql:, false",
    "MySQL:9.7.2, false",
    "9.7.2+b1, false",
    "mysql@sha256:ab12, false"
  })
  void aTargetMustHaveTheFormOfOne(String text, boolean valid) {
    assertThat(Image.isTarget(text)).isEqualTo(valid);
  }

  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          9.7.2,           example.com:5000/mysql:9.7.2
          :9.7.2,          example.com:5000/mysql:9.7.2
          latest,          example.com:5000/mysql:latest
          sha256:cd34,     example.com:5000/mysql@sha256:cd34
          @sha256:cd34,    example.com:5000/mysql@sha256:cd34
          mysql,           mysql
          mysql:9.7.2,     mysql:9.7.2
          example.org/db,  example.org/db
          """)
  void aBareTagKeepsTheRepositoryAndDropsTheDigest(String target, String expected) {
    assertThat(new Image("example.com:5000/mysql:9.7.1@sha256:ab12").retarget(target))
        .hasToString(expected);
  }
}
