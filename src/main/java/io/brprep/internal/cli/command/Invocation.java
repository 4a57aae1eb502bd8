package io.brprep.internal.cli.command;

import io.brprep.internal.cli.flags.Flags;
import java.util.Optional;
import java.util.Set;

/**
 * One call of brprep, whose flags are known to fit its mode.
 *
 * @param flags as typed, and filled in from the policy file
 * @param typed the long names of the flags that are on the command line itself
 */
public record Invocation(
    Flags flags,
    Set<String> typed,
    Targets targets,
    Optional<String> policyFile,
    ProcessContext process) {}
