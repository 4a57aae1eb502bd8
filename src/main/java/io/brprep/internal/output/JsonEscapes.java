package io.brprep.internal.output;

import com.fasterxml.jackson.core.SerializableString;
import com.fasterxml.jackson.core.io.CharacterEscapes;
import com.fasterxml.jackson.core.io.SerializedString;
import org.jspecify.annotations.Nullable;

/**
 * Also escapes the characters that JSON allows raw but that steer a terminal or turn text around. A
 * parser reads the same value either way.
 */
final class JsonEscapes extends CharacterEscapes {
  private static final char DELETE = 0x7F;

  private final int[] ascii = standardAsciiEscapesForJSON();

  JsonEscapes() {
    ascii[DELETE] = ESCAPE_STANDARD;
  }

  @Override
  public int[] getEscapeCodesForAscii() {
    return ascii;
  }

  /** Jackson asks for each half of a surrogate pair, and an emoji should stay as it is. */
  @Override
  public @Nullable SerializableString getEscapeSequence(int c) {
    return Printable.isHidden(c) && !Character.isSurrogate((char) c)
        ? new SerializedString("\\u%04X".formatted(c))
        : null;
  }
}
