package io.brprep.internal.source.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.brprep.internal.source.client.http.Reply;
import io.brprep.testing.TestCluster;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Requests from several threads to the real server. */
class ApiServerIT {
  private static final int THREADS = 8;

  @Test
  void eachCallerGetsItsOwnAnswer() throws Exception {
    List<String> versions =
        Stream.of("apps", "batch", "policy", "autoscaling").map(group -> group + "/v1").toList();
    List<String> asked = Collections.nCopies(8, versions).stream().flatMap(List::stream).toList();

    List<String> answered = new ArrayList<>();
    for (Reply reply :
        getAll(TestCluster.ADMIN, asked.stream().map(version -> "/apis/" + version).toList())) {
      answered.add(
          new ObjectMapper().readTree(((Reply.Ok) reply).body()).path("groupVersion").asText());
    }

    assertThat(answered).isEqualTo(asked);
  }

  @Test
  void eachCallerLearnsOfARefusedLoginAlthoughTheServerHangsUp() throws Exception {
    assertThat(getAll("wrong", Collections.nCopies(32, "/api")))
        .containsOnly(new Reply.Refused(401, "Unauthorized", true));
  }

  @Test
  void aMissingObjectIsToldFromAMissingApi() throws Exception {
    assertThat(getAll(TestCluster.ADMIN, List.of("/api/v1/nodes/absent", "/apis/absent.test/v1")))
        .containsExactly(
            new Reply.Refused(404, "nodes \"absent\" not found", true),
            new Reply.Refused(404, "HTTP 404 Not Found", false));
  }

  private static List<Reply> getAll(String token, List<String> paths) throws Exception {
    String kubeconfig = TestCluster.shared().kubeconfig(token).toString();
    ApiServer server =
        ApiServer.connect(
            Workstation.flags(kubeconfig, "", Duration.ofMinutes(1)), Map.of(), line -> {});
    ExecutorService threads = Executors.newFixedThreadPool(THREADS);
    try {
      List<Reply> replies = new ArrayList<>();
      for (Future<Reply> reply :
          paths.stream().map(path -> threads.submit(() -> server.get(path))).toList()) {
        replies.add(reply.get());
      }
      return replies;
    } finally {
      threads.shutdown();
    }
  }
}
