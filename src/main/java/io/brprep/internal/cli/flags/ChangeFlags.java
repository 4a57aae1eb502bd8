package io.brprep.internal.cli.flags;

import io.brprep.internal.assess.proposal.WhatIf;
import io.brprep.internal.assess.waves.Campaign;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.kubernetes.apply.ApplyFlags;
import io.brprep.internal.kubernetes.apply.Tool;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The change to plan, and where the stored group comes from. */
public final class ChangeFlags {
  @Option(names = "--live", description = "Compare the files with what the cluster stores.")
  public boolean live;

  @Option(
      names = "--from",
      paramLabel = "OLD",
      description = "Compare the files with the stored groups in OLD.")
  public Optional<String> from = Optional.empty();

  @Option(
      names = "--prune",
      description = "With --from: report each stored group that the files lack as deleted.")
  public boolean prune;

  @Option(
      names = "--target-image",
      paramLabel = "IMAGE",
      converter = Converters.TargetImage.class,
      description = "Plan the move to this image or bare tag.")
  public Optional<String> targetImage = Optional.empty();

  @Option(
      names = "--what-if",
      paramLabel = "OPERATION",
      converter = WhatIfConverter.class,
      description = "Plan " + WhatIfConverter.FORMS + ". Only drain may be repeated.")
  List<WhatIf> whatIfs = new ArrayList<>();

  @Option(names = "--waves", description = "Order the change to many live groups in waves.")
  public boolean waves;

  @Option(
      names = "--wave-size",
      paramLabel = "N",
      converter = Converters.Count.class,
      description = "The most groups in a wave; 10 by default.")
  public int waveSize = Campaign.DEFAULT_WAVE_SIZE;

  @Option(
      names = "--applied-by",
      paramLabel = "TOOL",
      converter = Converters.Tools.class,
      description =
          "What delivers the files: kubectl, helm3, helm4, argocd, flux or terraform. Without this"
              + " flag, the stored group tells.")
  public Optional<Tool> appliedBy = Optional.empty();

  @Option(
      names = "--server-side",
      description = "kubectl applies the files server-side; with =false, client-side.")
  public Optional<Boolean> serverSide = Optional.empty();

  @Option(
      names = "--field-manager",
      paramLabel = "NAME",
      converter = Converters.NoneIfEmpty.class,
      description = "The manager of a server-side apply (default: kubectl).")
  public Optional<String> fieldManager = Optional.empty();

  @Option(
      names = "--force-conflicts",
      description = "A server-side apply takes fields from other managers.")
  public boolean forceConflicts;

  /** The one operation. Several drains are one drain of all their nodes. */
  public Optional<WhatIf> whatIf() {
    return whatIfs.stream().distinct().reduce(ChangeFlags::together);
  }

  private static WhatIf together(WhatIf one, WhatIf other) {
    if (one instanceof WhatIf.Drain first && other instanceof WhatIf.Drain second) {
      return first.plus(second);
    }
    throw new UnusableException(
        "--what-if is given more than once; a run takes one operation, or several drains");
  }

  /** How the files are applied. */
  public ApplyFlags apply() {
    if (serverSide.isEmpty()) {
      return appliedBy.isPresent() ? new ApplyFlags.By(appliedBy.get()) : new ApplyFlags.Unstated();
    }
    if (forceConflicts && !serverSide.get()) {
      throw new UnusableException("--force-conflicts does not go with --server-side=false");
    }
    return serverSide.get()
        ? new ApplyFlags.ServerSide(
            fieldManager.orElse(ApplyFlags.ServerSide.DEFAULT_MANAGER), forceConflicts)
        : new ApplyFlags.ClientSide();
  }
}
