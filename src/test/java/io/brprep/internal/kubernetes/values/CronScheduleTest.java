package io.brprep.internal.kubernetes.values;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

/** {@link CronScheduleIT} puts the same lists to a real API server. */
class CronScheduleTest {
  static final List<String> GOOD_SCHEDULES =
      List.of(
          "0 2 * * *",
          "*/15 1-5 ? JAN mon",
          "59 23 31 12 6",
          "0 0 30 2 *",
          " 0\t2  * * *\n",
          "0\u00a02 * * *",
          "? ? ? ? ?",
          "5/10 * * * *",
          "*/90 * * * *",
          "1,,2, * * * *",
          "+5 007 * * *",
          "*-x * * * *",
          "0 0 * jan-Dec/2 sun-6",
          "@daily",
          "@midnight",
          "@annually",
          "@every 6h",
          "@every 1h30m",
          "@every 0",
          "@every -1s");
  static final List<String> BAD_SCHEDULES =
      List.of(
          "",
          " ",
          "0 2 * *",
          "0 0 2 * * *",
          "60 * * * *",
          "0 24 * * *",
          "0 0 0 * *",
          "0 0 * 13 *",
          "0 0 * * 7",
          "0 0 * * mon-sun",
          "0 0 * * monday",
          "0 0 L * *",
          "0 0 * * 1#2",
          "0 0 1W * *",
          "H * * * *",
          "0 22-2 * * *",
          "1-2-3 * * * *",
          "-1 * * * *",
          "*/0 * * * *",
          "*/ * * * *",
          "*/2/3 * * * *",
          "/5 * * * *",
          "99999999999999999999 * * * *",
          "TZ=UTC 0 2 * * *",
          "CRON_TZ=UTC @daily",
          "@reboot",
          "@Daily",
          "@daily ",
          " @daily",
          "@every",
          "@every 1d",
          "@every  1h");
  static final List<String> GOOD_ZONES =
      List.of(
          "UTC",
          "Etc/UTC",
          "GMT",
          "Asia/Tokyo",
          "Europe/Kyiv",
          "US/Eastern",
          "Etc/GMT+2",
          "CET",
          "EST5EDT",
          "EST",
          "MST",
          "HST",
          "ROC",
          "GMT+0",
          "GMT-0",
          "Factory");
  static final List<String> BAD_ZONES =
      List.of(
          "",
          "Local",
          "utc",
          "asia/tokyo",
          "Europe/Nowhere",
          "Europe",
          "America/New York",
          "UTC ",
          "Z",
          "+02:00",
          "UTC+2",
          "GMT+2",
          "PST",
          "CEST",
          "SystemV/EST5");

  @ParameterizedTest
  @FieldSource("GOOD_SCHEDULES")
  void takesASchedule(String schedule) {
    assertThat(CronSchedule.fault(schedule)).isEmpty();
  }

  @ParameterizedTest
  @FieldSource("BAD_SCHEDULES")
  void refusesASchedule(String schedule) {
    assertThat(CronSchedule.fault(schedule)).isPresent();
  }

  @ParameterizedTest
  @FieldSource("GOOD_ZONES")
  void takesAZone(String zone) {
    assertThat(CronSchedule.timeZoneFault(zone)).isEmpty();
  }

  @ParameterizedTest
  @FieldSource("BAD_ZONES")
  void refusesAZone(String zone) {
    assertThat(CronSchedule.timeZoneFault(zone)).isPresent();
  }

  @Test
  void namesThePartThatIsWrong() {
    assertThat(CronSchedule.fault("0 1,25 * * *")).contains("the hour 25 is not between 0 and 23");
    assertThat(CronSchedule.fault("0 22-2 * * *")).contains("the hour range 22-2 runs backwards");
    assertThat(CronSchedule.timeZoneFault("asia/tokio"))
        .contains("asia/tokio is not an IANA time zone; did you mean Asia/Tokyo?");
    assertThat(CronSchedule.timeZoneFault("PST")).contains("PST is not an IANA time zone");
  }
}
