package io.brprep.internal.cli.flags;

import com.google.common.primitives.Ints;
import io.brprep.internal.assess.evidence.EvidenceFile;
import io.brprep.internal.assess.result.FailThreshold;
import io.brprep.internal.bloodraven.group.Image;
import io.brprep.internal.bloodraven.release.Release;
import io.brprep.internal.core.Spelling;
import io.brprep.internal.core.Unchecked;
import io.brprep.internal.core.Words;
import io.brprep.internal.kubernetes.apply.Tool;
import io.brprep.internal.kubernetes.values.GoDuration;
import io.brprep.internal.kubernetes.values.Names;
import io.brprep.internal.output.Catalogue;
import io.brprep.internal.output.OutputFormat;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * Turns the text of a flag into its value. picocli puts the flag's name before a message from here,
 * and makes an empty {@code Optional} of a null.
 */
final class Converters {
  private Converters() {}

  static final class Formats extends Choice<OutputFormat> {
    Formats() {
      super(List.of(OutputFormat.values()), Words::id);
    }
  }

  static final class ColorModes extends Choice<ColorMode> {
    ColorModes() {
      super(List.of(ColorMode.values()), Words::id);
    }
  }

  static final class Admissions extends Choice<PolicyFlags.Admission> {
    Admissions() {
      super(List.of(PolicyFlags.Admission.values()), Words::id);
    }
  }

  static final class Tools extends Choice<Tool> {
    Tools() {
      super(List.of(Tool.values()), Tool::id);
    }
  }

  static final class Thresholds extends Choice<FailThreshold> {
    Thresholds() {
      super(FailThreshold.ALL, FailThreshold::word);
    }
  }

  /** Also takes a release as the operator's own tags spell it: {@code v1.8} or {@code 1.8.2}. */
  static class Releases extends Choice<Release> {
    private static final Pattern TAG = Pattern.compile("v?(\\d+\\.\\d+)(?:\\.\\d+)?");

    Releases() {
      this(List.of(Release.values()));
    }

    Releases(List<Release> allowed) {
      super(allowed, Release::label);
    }

    @Override
    public Release convert(String given) {
      Matcher tag = TAG.matcher(given.strip());
      return super.convert(tag.matches() ? tag.group(1) : given);
    }
  }

  static final class ConversionTargets extends Releases {
    ConversionTargets() {
      super(List.of(Release.V1_8));
    }
  }

  /**
   * The id of a finding or a SKIP. A blank one is none, so that a script may pass an empty list.
   */
  static final class Rules implements ITypeConverter<@Nullable String>, Iterable<String> {
    @Override
    public @Nullable String convert(String id) {
      if (id.isBlank()) {
        return null;
      }
      if (!Unchecked.isId(id.strip())) {
        throw unknown(id);
      }
      return id.strip();
    }

    @Override
    public Iterator<String> iterator() {
      return ids().iterator();
    }

    private static List<String> ids() {
      return Unchecked.ids();
    }

    private static TypeConversionException unknown(String id) {
      return new TypeConversionException(
          "no finding has the id " + id + Spelling.hintOr(id, ids(), "--explain lists them"));
    }
  }

  /** The ids that {@code --explain} takes, for the shell's completion. */
  static final class Explained implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Catalogue.ids().iterator();
    }
  }

  /** As in kubectl, an empty value is the same as no flag. */
  static final class NoneIfEmpty implements ITypeConverter<@Nullable String> {
    @Override
    public @Nullable String convert(String given) {
      return given.isEmpty() ? null : given;
    }
  }

  static final class TargetImage implements ITypeConverter<@Nullable String> {
    @Override
    public @Nullable String convert(String given) {
      if (given.isBlank()) {
        return null;
      }
      if (!Image.isTarget(given.strip())) {
        throw new TypeConversionException(
            Words.quote(given) + " is not an image, a tag or a digest");
      }
      return given.strip();
    }
  }

  static final class Namespace implements ITypeConverter<@Nullable String> {
    @Override
    public @Nullable String convert(String given) {
      if (given.isEmpty()) {
        return null;
      }
      if (!Names.isDnsLabel(given)) {
        throw new TypeConversionException(
            "it takes up to 63 lower-case letters, digits and inner hyphens, not "
                + Words.quote(given));
      }
      return given;
    }
  }

  static final class Age implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String given) {
      return duration(given);
    }
  }

  static final class Count implements ITypeConverter<Integer> {
    @Override
    public Integer convert(String given) {
      Integer count = Ints.tryParse(given.strip());
      if (count == null || count < 1) {
        throw new TypeConversionException(Words.quote(given) + " is not a whole number above 0");
      }
      return count;
    }
  }

  /** As in kubectl, a bare number is seconds. */
  static final class Timeout implements ITypeConverter<Duration> {
    @Override
    public Duration convert(String given) {
      return duration(given.matches("[0-9]+") ? given + "s" : given);
    }
  }

  static final class Time implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String given) {
      try {
        return EvidenceFile.parseTime(given);
      } catch (DateTimeException e) {
        throw new TypeConversionException(e.getMessage());
      }
    }
  }

  private static Duration duration(String given) {
    return GoDuration.parse(given)
        .filter(duration -> !duration.isNegative())
        .orElseThrow(
            () ->
                new TypeConversionException(
                    "it takes a duration in h, m and s, such as 30s or 48h, not "
                        + Words.quote(given)));
  }
}
