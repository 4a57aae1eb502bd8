package io.brprep.internal.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BufferPoolTest {
  /** The rows of 9.6 are what that server reported after a start with these options. */
  @ParameterizedTest
  @CsvSource({
    "9.6.0, 1100M, 8,   , 2048",
    "9.6.0, 1024M, 16,  , 1024",
    "9.6.0, 1024M, 3,   , 1152",
    "9.6.0, 1023M, 8,   , 1024",
    "9.6.0, 100M,   ,   , 100",
    "9.6.0, 130M,   ,   , 256",
    "9.6.0, 1100M, 16,  , 1104",
    "9.6.0, 1100M, 3, 1G, 1101",
    "9.6.0, 1100M,  ,   , 1152",
    "9.6.0, 5500K,  ,   , 5",
    "9.6.0,      , 8,   , 128",
    "8.0.33, 1100M, ,   , 2048"
  })
  void isRoundedAsMysqldRoundsIt(
      String version,
      @Nullable String size,
      @Nullable String instances,
      @Nullable String chunk,
      long mebibytes) {
    List<OptionLine> lines = new ArrayList<>();
    Optional.ofNullable(size)
        .ifPresent(value -> lines.add(new OptionLine("innodb_buffer_pool_size", value)));
    Optional.ofNullable(instances)
        .ifPresent(value -> lines.add(new OptionLine("innodb_buffer_pool_instances", value)));
    Optional.ofNullable(chunk)
        .ifPresent(value -> lines.add(new OptionLine("innodb_buffer_pool_chunk_size", value)));

    var file = new OptionFile(lines, new Mysqld(MysqlVersion.ofTag(version), true, false));

    assertThat(BufferPool.of(file).mebibytes()).isEqualTo(mebibytes);
  }
}
