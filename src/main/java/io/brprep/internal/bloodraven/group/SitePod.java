package io.brprep.internal.bloodraven.group;

import io.brprep.internal.kubernetes.objects.ObjectId;
import java.util.Optional;

/**
 * The pod in which a site's MySQL runs.
 *
 * @param hash the operator's mark of the spec that it was made from
 * @param ready whether it is Ready and not terminating
 */
public record SitePod(ObjectId group, String site, Optional<String> hash, boolean ready) {}
