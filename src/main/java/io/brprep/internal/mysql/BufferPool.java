package io.brprep.internal.mysql;

import com.google.common.math.LongMath;
import com.google.common.primitives.Longs;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/**
 * The size of InnoDB's buffer pool, which mysqld rounds up to a whole number of chunks in each
 * instance.
 *
 * @param askedMebibytes what the file says, or else the default
 */
public record BufferPool(long askedMebibytes, long mebibytes) {
  public static final String OPTION = "innodb_buffer_pool_size";

  private static final long DEFAULT_MEBIBYTES = 128;
  private static final long DEFAULT_CHUNK_MEBIBYTES = 128;
  private static final long SMALLEST_SPLIT_MEBIBYTES = 1024;

  /** The pool of a server that sets none of these options. */
  public static final BufferPool DEFAULT = new BufferPool(DEFAULT_MEBIBYTES, DEFAULT_MEBIBYTES);

  public static BufferPool of(OptionFile file) {
    long asked = mebibytes(file, OPTION).orElse(DEFAULT_MEBIBYTES);
    long chunk = mebibytes(file, "innodb_buffer_pool_chunk_size").orElse(DEFAULT_CHUNK_MEBIBYTES);
    long instances = asked < SMALLEST_SPLIT_MEBIBYTES ? 1 : instances(file);
    long unit = instances * Math.min(chunk, LongMath.divide(asked, instances, RoundingMode.UP));
    return new BufferPool(asked, unit * LongMath.divide(asked, unit, RoundingMode.UP));
  }

  public BigDecimal bytes() {
    return BigDecimal.valueOf(mebibytes).multiply(BigDecimal.valueOf(1 << 20));
  }

  /**
   * From MySQL 8.4 on the default depends on the node's processors. One instance gives the smallest
   * pool, so that is what is certain.
   */
  private static long instances(OptionFile file) {
    boolean defaultsToEight =
        file.server()
            .version()
            .filter(version -> version.major() == 8 && version.minor() < 4)
            .isPresent();
    return number(file, "innodb_buffer_pool_instances")
        .filter(count -> count > 0)
        .orElse(defaultsToEight ? 8L : 1L);
  }

  /** mysqld drops any part of a mebibyte. */
  private static Optional<Long> mebibytes(OptionFile file, String option) {
    return number(file, option).map(bytes -> Math.max(1, bytes >> 20));
  }

  private static Optional<Long> number(OptionFile file, String option) {
    return file.value(option).map(Longs::tryParse);
  }
}
