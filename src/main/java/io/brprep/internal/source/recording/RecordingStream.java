package io.brprep.internal.source.recording;

import com.fasterxml.jackson.databind.JsonNode;
import io.brprep.internal.bloodraven.view.Resource;
import io.brprep.internal.source.cluster.EventStream;
import io.brprep.internal.source.cluster.WatchEvent;
import io.brprep.internal.source.cluster.WatchScope;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executor;

/** Passes a watch's events on, and puts each on the tape with the time at which it was seen. */
record RecordingStream(EventStream live, Tape tape, Redactor redactor, Runnable onClose)
    implements EventStream {
  @Override
  public void follow(WatchScope scope) {
    live.follow(scope);
  }

  @Override
  public List<WatchEvent> next(Duration longest) {
    List<WatchEvent> events = live.next(longest);
    Instant time = live.now();
    for (WatchEvent event : events) {
      Resource resource = event.scope().resource();
      if (KeptFields.of(resource).isPresent()) {
        List<JsonNode> kept =
            event.objects().stream().map(object -> redactor.redact(resource, object)).toList();
        tape.add(
            new Recording.Event(
                time, new WatchEvent(event.scope(), event.type(), kept, event.why())));
      }
    }
    return events;
  }

  @Override
  public Instant now() {
    return live.now();
  }

  @Override
  public Executor reads() {
    return live.reads();
  }

  @Override
  public void close() {
    live.close();
    onClose.run();
  }
}
