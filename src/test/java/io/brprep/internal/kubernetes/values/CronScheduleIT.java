package io.brprep.internal.kubernetes.values;

import static io.brprep.internal.kubernetes.values.CronScheduleTest.BAD_SCHEDULES;
import static io.brprep.internal.kubernetes.values.CronScheduleTest.BAD_ZONES;
import static io.brprep.internal.kubernetes.values.CronScheduleTest.GOOD_SCHEDULES;
import static io.brprep.internal.kubernetes.values.CronScheduleTest.GOOD_ZONES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import io.brprep.testing.TestCluster;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Compares {@link CronSchedule} with server-side dry runs of CronJobs. */
class CronScheduleIT {
  private static final List<String> PIECES =
      List.of("0", "1", "5", "7", "12", "31", "*", "?", "-", "-", "/", "/", ",", "+", "mon", "DEC");

  @Test
  void theServerAgreesWithTheUnitTests() {
    assertThat(GOOD_SCHEDULES).allMatch(schedule -> admits(schedule, "UTC"));
    assertThat(BAD_SCHEDULES).noneMatch(schedule -> admits(schedule, "UTC"));
    assertThat(GOOD_ZONES).allMatch(zone -> admits("@daily", zone));
    assertThat(BAD_ZONES).noneMatch(zone -> admits("@daily", zone));
  }

  @Test
  void theServerAgreesOnRandomSchedules() {
    var random = new Random(1);
    assertThat(Stream.generate(() -> randomSchedule(random)).limit(1000))
        .allMatch(schedule -> CronSchedule.fault(schedule).isEmpty() == admits(schedule, "UTC"));
  }

  private static String randomSchedule(Random random) {
    var field = new StringBuilder();
    random
        .ints(random.nextInt(1, 6), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .forEach(field::append);
    String[] fields = {"*", "*", "*", "*", "*"};
    fields[random.nextInt(fields.length)] = field.toString();
    return String.join(" ", fields);
  }

  private static boolean admits(String schedule, String zone) {
    String cronJob =
        """
        {"metadata": {"name": "backup"},
         "spec": {"schedule": %s, "timeZone": %s, "jobTemplate": {"spec": {"template": {"spec":
           {"restartPolicy": "Never", "containers": [{"name": "backup", "image": "backup"}]}}}}}}
        """
            .formatted(new TextNode(schedule), new TextNode(zone));
    String path = "/apis/batch/v1/namespaces/default/cronjobs?dryRun=All";
    int status = TestCluster.shared().call("POST", path, cronJob, "application/json").status();
    assertThat(status).isIn(201, 422);
    return status == 201;
  }
}
