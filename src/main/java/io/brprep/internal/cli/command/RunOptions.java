package io.brprep.internal.cli.command;

import io.brprep.internal.assess.evidence.EvidenceFile;
import io.brprep.internal.assess.evidence.GateTerms;
import io.brprep.internal.assess.proposal.EarlierPrimaries;
import io.brprep.internal.assess.proposal.Options;
import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.cli.flags.Flags;
import io.brprep.internal.cli.flags.GateFlags;
import io.brprep.internal.cli.flags.PolicyFlags;
import java.util.Optional;

/** Turns a call's flags into the options of a run, reading the files that they name. */
final class RunOptions {
  private RunOptions() {}

  static Options of(Invocation call, NamedFiles files, Sources sources) {
    Flags flags = call.flags();
    Options options =
        new Options(
            flags.change.targetImage,
            Optional.empty(),
            flags.change.apply(),
            flags.policy.operatorVersion,
            files.definition(),
            flags.policy.admission == PolicyFlags.Admission.CORE,
            flags.policy.ignored(),
            flags.policy.newOnly,
            terms(flags, files, sources));
    return flags
        .change
        .whatIf()
        .map(whatIf -> options.asking(withReport(whatIf, files)))
        .orElse(options);
  }

  private static WhatIf withReport(WhatIf whatIf, NamedFiles files) {
    return whatIf instanceof WhatIf.FailBack back
        ? new WhatIf.FailBack(
            back.report(), Optional.of(files.read(back.report(), EarlierPrimaries::read)))
        : whatIf;
  }

  private static Optional<GateTerms> terms(Flags flags, NamedFiles files, Sources sources) {
    GateFlags gate = flags.gate;
    if (!gate.isWanted()) {
      return Optional.empty();
    }
    return Optional.of(
        new GateTerms(
            gate.evidence.map(
                path -> files.read(path, text -> EvidenceFile.parse(sources.fitted(text)))),
            gate.maxBackupAge,
            gate.maxSnapshotAge,
            gate.maxEvidenceAge,
            flags.recording.replay.isPresent()));
  }
}
