package io.brprep.internal.kubernetes.objects;

/** A StorageClass, reduced to what matters for a database. */
public record StorageClass(
    String name, boolean isDefault, boolean retains, boolean waitsForPod, boolean expands) {}
