package io.brprep.internal.kubernetes.objects;

import java.util.Optional;

/** An object of another kind or, with nothing but a source, a file that is no manifest. */
public record OutOfScope(
    String source, Optional<String> apiVersion, Optional<String> kind, Optional<String> name) {}
