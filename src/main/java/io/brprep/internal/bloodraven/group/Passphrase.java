package io.brprep.internal.bloodraven.group;

import io.brprep.internal.core.FieldPath;

/** The Secret and key that a backup profile encrypts with, or a restore decrypts with. */
public record Passphrase(FieldPath path, String secret, String key) {}
