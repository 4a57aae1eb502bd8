package io.brprep.internal.source.client.login;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.collect.Maps;
import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.Context;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * Binds the entries of a kubeconfig to fabric8's classes. Jackson's look at those is slow, so
 * unlike the rest of the package this class is initialised while the native image is built.
 */
final class KubeconfigModel {
  private static final Map<Class<?>, ObjectReader> READERS =
      readers(List.of(Context.class, Cluster.class, AuthInfo.class));

  private KubeconfigModel() {}

  static <T> T bind(JsonNode entry, Class<T> type) throws IOException {
    return requireNonNull(READERS.get(type)).readValue(entry);
  }

  private static Map<Class<?>, ObjectReader> readers(List<Class<?>> types) {
    var mapper = new ObjectMapper();
    mapper.setDefaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.SKIP));
    // Binding an extension would look up every resource class by reflection.
    for (Class<?> type : types) {
      mapper
          .configOverride(type)
          .setIgnorals(JsonIgnoreProperties.Value.forIgnoredProperties("extensions"));
    }
    return Maps.toMap(types, mapper::readerFor);
  }
}
