package io.brprep.internal.source.client;

import io.brprep.internal.source.client.http.Reply;

/** Tells a listener when its informer has lost the server, regained it, or been refused. */
final class InformerHealth {
  /** A server that has just restarted forbids everything until it has loaded the roles. */
  private static final int REFUSALS_TO_OUTWAIT = 6;

  private final InformerListener listener;
  private final Runnable end;
  private boolean everOpened;
  private boolean lost;
  private int refusals;

  InformerHealth(InformerListener listener, Runnable end) {
    this.listener = listener;
    this.end = end;
  }

  void opened() {
    everOpened = true;
    refusals = 0;
    if (lost) {
      lost = false;
      listener.regained();
    }
  }

  void answered(Reply.Refused refusal) {
    if (!refusal.isForbidden() || (everOpened && refusals++ < REFUSALS_TO_OUTWAIT)) {
      failed(refusal.explanation());
    } else {
      listener.refused(refusal.explanation());
      end.run();
    }
  }

  void failed(String why) {
    if (!lost) {
      lost = true;
      listener.lost(why);
    }
  }
}
