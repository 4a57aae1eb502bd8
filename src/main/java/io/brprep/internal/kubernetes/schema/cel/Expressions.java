package io.brprep.internal.kubernetes.schema.cel;

import dev.cel.common.types.CelType;
import io.brprep.internal.kubernetes.schema.Schema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The compiled expressions of one definition. Places of the same type share them. */
public final class Expressions {
  private record Key(String source, CelType self, boolean optionalOldSelf) {}

  private final Map<Key, Expression> compiled = new ConcurrentHashMap<>();

  Expression compile(String source, Schema self, boolean optionalOldSelf) {
    var types = new CelTypes(self);
    return compiled.computeIfAbsent(
        new Key(source, types.self(), optionalOldSelf),
        key -> CelEngine.compile(source, types, optionalOldSelf));
  }
}
