package io.brprep.internal.kubernetes.scheduler;

import io.brprep.internal.kubernetes.objects.Node;
import java.util.BitSet;
import java.util.stream.Stream;

/** Some of a scene's nodes. Hundreds of pods each have such a set of thousands, so it is bits. */
record NodeSet(Scene scene, BitSet bits) {
  static NodeSet none(Scene scene) {
    return new NodeSet(scene, new BitSet());
  }

  void add(Node node) {
    bits.set(scene.indexOf(node));
  }

  void addAll(NodeSet other) {
    bits.or(other.bits);
  }

  Stream<Node> stream() {
    return bits.stream().mapToObj(scene.nodes()::get);
  }

  int size() {
    return bits.cardinality();
  }

  boolean contains(Node node) {
    return bits.get(scene.indexOf(node));
  }

  boolean overlaps(NodeSet other) {
    return bits.intersects(other.bits);
  }

  boolean isWithin(NodeSet other) {
    var outside = (BitSet) bits.clone();
    outside.andNot(other.bits);
    return outside.isEmpty();
  }
}
