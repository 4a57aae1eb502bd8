package io.brprep.internal.source.cluster;

import io.brprep.internal.bloodraven.view.ClusterOrigin;
import io.brprep.internal.bloodraven.view.ObjectReader;
import io.brprep.internal.core.UnusableException;
import java.util.concurrent.Executor;

/** Objects that are at hand, and do not change. */
public record GivenSource(ClusterOrigin origin, String namespace, ObjectReader objects)
    implements ClusterSource {
  @Override
  public EventStream watch() {
    throw new UnusableException("the objects of " + origin.context() + " cannot be watched");
  }

  @Override
  public Executor executor() {
    return Runnable::run;
  }

  @Override
  public void close() {}
}
