package io.brprep.internal.source.client;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Hears what one informer sees. Calls come one at a time, on that informer's own thread. */
public interface InformerListener {
  /** All the matching objects: at first, and whenever the informer has had to list again. */
  void listed(List<JsonNode> objects);

  /** An object has been created or changed since the list. */
  void stored(JsonNode object);

  void deleted(JsonNode object);

  /** The objects may not be read. The informer has stopped. */
  void refused(String why);

  /** What was last reported may be out of date. Said once; the informer keeps trying. */
  void lost(String why);

  /** The watch is open again after {@link #lost}. What it missed is reported too. */
  void regained();
}
