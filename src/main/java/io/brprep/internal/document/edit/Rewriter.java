package io.brprep.internal.document.edit;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import io.brprep.internal.document.edit.Draft.Field;
import io.brprep.internal.document.edit.Style.Form;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Writes an edited document by copying its old text wherever that still holds, so a diff shows only
 * the edits. An emitter would lay every line out anew.
 *
 * <p>An alias or a merge key stays if its anchor, as now written, gives the right value; otherwise
 * the value is spelt out. The comments of a dropped field stay where the field was.
 */
public final class Rewriter {
  private final Layout layout;
  private final Set<Span.Entry> surviving = Sets.newIdentityHashSet();
  private final Map<String, JsonNode> anchors = new HashMap<>();

  private Rewriter(Layout layout) {
    this.layout = layout;
  }

  /** The text that takes the place of {@code root}. */
  public static String write(Draft edited, Span root, Layout layout) {
    var rewriter = new Rewriter(layout);
    rewriter.findSurvivors(edited);
    return rewriter.reused(edited, root, Style.of(layout));
  }

  private void findSurvivors(Draft value) {
    value.items().forEach(this::findSurvivors);
    for (Field field : value.fields()) {
      field.origin().ifPresent(surviving::add);
      findSurvivors(field.value());
    }
  }

  /** Whether the old text can be edited into the value. */
  private boolean fits(Draft value, Span span) {
    if (span instanceof Span.Alias alias) {
      return value.tree().equals(anchors.get(alias.target()));
    }
    if (span instanceof Span.Mapping mapping) {
      return value.isObject() && value.fields().isEmpty() == mapping.entries().isEmpty();
    }
    if (span instanceof Span.Sequence list) {
      return value.isList() && value.items().size() == list.items().size();
    }
    return isUnchanged(value) || (value.tree().isValueNode() && span.start() < span.end());
  }

  private static boolean isUnchanged(Draft value) {
    return value.tree().equals(value.original().node());
  }

  /** A value that {@link #fits} its old text. */
  private String reused(Draft value, Span span, Style around) {
    span.anchor().ifPresent(anchors::remove);
    String old = text(span.start(), span.end());
    String written;
    if (span instanceof Span.Alias || (!span.hasReferences() && isUnchanged(value))) {
      written = old;
    } else if (span instanceof Span.Mapping mapping && !mapping.entries().isEmpty()) {
      written = mapping(value, mapping, around);
    } else if (span instanceof Span.Sequence list) {
      written = sequence(value, list, around);
    } else if (isUnchanged(value)) {
      written = old;
    } else {
      written =
          span.anchor().map(name -> "&" + name + " ").orElse("") + around.scalar(value.tree(), old);
    }
    span.anchor().ifPresent(name -> anchors.put(name, value.tree()));
    return written;
  }

  private String sequence(Draft value, Span.Sequence list, Style around) {
    var written = new StringBuilder();
    int copied = list.start();
    for (int i = 0; i < list.items().size(); i++) {
      Span span = list.items().get(i);
      Draft item = value.items().get(i);
      Style style =
          list.flow()
              ? around.with(Form.BRACES_ON_ONE_LINE, around.indent())
              : around.with(Form.BLOCK, indentAt(span.start()));
      written
          .append(text(copied, span.start()))
          .append(fits(item, span) ? reused(item, span, style) : fresh(item, style));
      copied = span.end();
    }
    return written.append(text(copied, list.end())).toString();
  }

  private String mapping(Draft object, Span.Mapping mapping, Style around) {
    List<Span.Entry> old = mapping.entries();
    var entries = new Entries(styleOf(mapping, around));
    if (old.stream().anyMatch(Span.Entry::merge)) {
      withMerges(object, old, entries);
    } else {
      inOrder(object, old, entries);
    }
    return text(mapping.start(), old.get(0).from())
        + entries.followedBy(text(old.get(old.size() - 1).to(), mapping.end()));
  }

  /** The old entries keep their order, and a new field follows the field before it. */
  private void inOrder(Draft object, List<Span.Entry> old, Entries entries) {
    IdentityHashMap<Span.Entry, Field> staying = staying(object, old);
    IdentityHashMap<Field, List<Field>> following = new IdentityHashMap<>();
    List<Field> leading = new ArrayList<>();
    List<Field> added = leading;
    for (Field field : object.fields()) {
      if (field.origin().filter(staying::containsKey).isPresent()) {
        added = new ArrayList<>();
        following.put(field, added);
      } else {
        added.add(field);
      }
    }
    leading.forEach(field -> add(field, entries));
    for (Span.Entry entry : old) {
      Field field = staying.get(entry);
      if (field == null) {
        leaveComments(entry, entries);
      } else {
        keep(field, entry, entries);
        following.getOrDefault(field, List.of()).forEach(next -> add(next, entries));
      }
    }
  }

  /** Here a new field comes last, where no merge can override it. */
  private void withMerges(Draft object, List<Span.Entry> old, Entries entries) {
    IdentityHashMap<Span.Entry, Field> staying = staying(object, old);
    ObjectNode soFar = JsonNodeFactory.instance.objectNode();
    for (Span.Entry entry : old) {
      Field field = staying.get(entry);
      if (field != null) {
        keep(field, entry, entries);
        soFar.set(field.name(), field.value().tree());
      } else if (!entry.merge() || !keepMerge(object, entry, soFar, entries)) {
        leaveComments(entry, entries);
      }
    }
    for (Field field : object.fields()) {
      if (!field.value().tree().equals(soFar.get(field.name()))) {
        add(field, entries);
      }
    }
  }

  /** The fields that are still in the object in which they were written. */
  private static IdentityHashMap<Span.Entry, Field> staying(Draft object, List<Span.Entry> old) {
    Set<Span.Entry> own = Sets.newIdentityHashSet();
    own.addAll(old);
    IdentityHashMap<Span.Entry, Field> staying = new IdentityHashMap<>();
    for (Field field : object.fields()) {
      field.origin().filter(own::contains).ifPresent(origin -> staying.put(origin, field));
    }
    return staying;
  }

  private void keep(Field field, Span.Entry old, Entries entries) {
    entries.addWritten(
        comments(old, field),
        text(old.from(), old.key().start()),
        entry(field, old, entries.style()));
  }

  /**
   * Writes a merge key as it was, if all that it brings is wanted.
   *
   * @param soFar what the entries above it give, which in kubectl a merge overrides
   */
  private boolean keepMerge(Draft object, Span.Entry merge, ObjectNode soFar, Entries entries) {
    Optional<Draft> brought = broughtBy(merge.value(), object);
    if (brought.isEmpty() || !fits(brought.get(), merge.value())) {
      return false;
    }
    ObjectNode merged = soFar.objectNode();
    List<Draft> sources = brought.get().isList() ? brought.get().items() : List.of(brought.get());
    for (Draft source : sources) {
      source.fields().forEach(field -> merged.putIfAbsent(field.name(), field.value().tree()));
    }
    JsonNode wanted = object.tree();
    for (Map.Entry<String, JsonNode> field : merged.properties()) {
      JsonNode above = soFar.get(field.getKey());
      if (!wanted.has(field.getKey()) || (above != null && !above.equals(field.getValue()))) {
        return false;
      }
    }
    soFar.setAll(merged);
    keep(new Field(merge.name(), brought.get(), Optional.of(merge)), merge, entries);
    return true;
  }

  /** The value of a merge key now, unless an anchor that it needs is gone. */
  private Optional<Draft> broughtBy(Span source, Draft object) {
    if (source instanceof Span.Mapping inline) {
      return Optional.of(
          Draft.holding(
              object.fields().stream()
                  .filter(field -> field.origin().filter(entry -> isIn(entry, inline)).isPresent())
                  .toList()));
    }
    if (source instanceof Span.Sequence list) {
      var all = JsonNodeFactory.instance.arrayNode();
      list.items().forEach(item -> anchored(item).ifPresent(all::add));
      return Optional.of(Draft.of(all));
    }
    return anchored(source).map(Draft::of);
  }

  private Optional<JsonNode> anchored(Span span) {
    return span instanceof Span.Alias alias
        ? Optional.ofNullable(anchors.get(alias.target())).filter(JsonNode::isObject)
        : Optional.empty();
  }

  private static boolean isIn(Span.Entry entry, Span span) {
    return entry.key().start() >= span.start() && entry.key().start() < span.end();
  }

  private Style styleOf(Span.Mapping mapping, Style around) {
    Span.Entry first = mapping.entries().get(0);
    if (!mapping.flow()) {
      return around.with(Form.BLOCK, indentAt(first.key().start()));
    }
    String lead = text(first.from(), first.key().start());
    return lead.contains("\n")
        ? around.with(Form.BRACES_ON_MANY_LINES, lead.substring(lead.lastIndexOf('\n') + 1))
        : around.with(Form.BRACES_ON_ONE_LINE, around.deeper().indent());
  }

  /** An entry from its key to the end of its line, at the indentation that it had. */
  private String entry(Field field, Span.Entry old, Style style) {
    String oldKey = text(old.key().start(), old.key().end());
    String key = field.name().equals(old.name()) ? oldKey : style.key(field.name(), oldKey);
    String lineEnd = keepsLineEnd(field, old) ? text(old.value().end(), old.to()) : "";
    String value =
        fits(field.value(), old.value())
            ? text(old.key().end(), old.value().start()) + reused(field.value(), old.value(), style)
            : afterKey(field.value(), style);
    return key + value + lineEnd;
  }

  /**
   * A comment beside a value that is spelt out anew goes above it, as its last line may have one.
   */
  private boolean keepsLineEnd(Field field, Span.Entry old) {
    return old.value() instanceof Span.Scalar || fits(field.value(), old.value());
  }

  /** Adds a field that is new here, with its old text if it was written in the same style. */
  private void add(Field field, Entries entries) {
    Style style = entries.style();
    if (field.origin().isEmpty()) {
      entries.add(List.of(), style.key(field.name(), "") + afterKey(field.value(), style));
      return;
    }
    Span.Entry old = field.origin().get();
    if (old.flow() != style.isFlow()) {
      entries.add(
          strandedComments(old.from(), old.to(), old.value()),
          style.key(field.name(), "") + afterKey(field.value(), style));
      return;
    }
    String oldIndent =
        style.form() == Form.BRACES_ON_ONE_LINE ? style.indent() : indentAt(old.key().start());
    entries.add(
        Stream.concat(
                layout.comments().subMap(old.from(), old.key().start()).values().stream(),
                comments(old, field).stream())
            .toList(),
        entry(field, old, style.with(style.form(), oldIndent))
            .replace("\n" + oldIndent, style.newLine()));
  }

  /** A colon and a value that is written anew. */
  private String afterKey(Draft value, Style style) {
    boolean nested = !value.fields().isEmpty() || !value.items().isEmpty();
    return nested && !style.isFlow()
        ? ":" + style.deeper().newLine() + fresh(value, style.deeper())
        : ":" + style.space() + fresh(value, style);
  }

  private String fresh(Draft value, Style style) {
    if (value.isList()) {
      return freshList(value.items(), style);
    }
    if (value.fields().isEmpty()) {
      return style.scalar(value.tree(), "");
    }
    var entries = new Entries(style.isFlow() ? style.deeper() : style);
    value.fields().forEach(field -> add(field, entries));
    if (!style.isFlow()) {
      return entries.followedBy("");
    }
    return "{"
        + entries.followedBy(
            style.form() == Form.BRACES_ON_MANY_LINES ? style.newLine() + "}" : "}");
  }

  private String freshList(List<Draft> items, Style style) {
    if (style.isFlow() || items.isEmpty()) {
      return items.stream().map(item -> fresh(item, style)).collect(joining(", ", "[", "]"));
    }
    Style inner = style.with(Form.BLOCK, style.indent() + "  ");
    return items.stream().map(item -> "- " + fresh(item, inner)).collect(joining(style.newLine()));
  }

  private void leaveComments(Span.Entry entry, Entries entries) {
    if (!surviving.contains(entry)) {
      entries.skip(
          text(entry.from(), entry.key().start()),
          strandedComments(entry.key().start(), entry.to(), entry.value()));
    }
  }

  /** The comments inside an entry whose value is written anew. */
  private List<String> comments(Span.Entry entry, Field field) {
    if (fits(field.value(), entry.value())) {
      return List.of();
    }
    int end = keepsLineEnd(field, entry) ? entry.value().end() : entry.to();
    return strandedComments(entry.key().start(), end, entry.value());
  }

  /** The comments in a range, but for those that the surviving entries of its value take along. */
  private List<String> strandedComments(int from, int to, Span value) {
    List<String> found = new ArrayList<>();
    int next = from;
    for (Span.Entry entry : survivorsIn(value).toList()) {
      found.addAll(layout.comments().subMap(next, entry.from()).values());
      next = entry.to();
    }
    found.addAll(layout.comments().subMap(next, to).values());
    return found;
  }

  private Stream<Span.Entry> survivorsIn(Span span) {
    if (span instanceof Span.Mapping mapping) {
      return mapping.entries().stream()
          .flatMap(
              entry -> surviving.contains(entry) ? Stream.of(entry) : survivorsIn(entry.value()));
    }
    return span instanceof Span.Sequence list
        ? list.items().stream().flatMap(this::survivorsIn)
        : Stream.empty();
  }

  /** White space as wide as what stands before an offset on its line. */
  private String indentAt(int offset) {
    return text(layout.text().lastIndexOf('\n', offset - 1) + 1, offset).replaceAll("[^\t]", " ");
  }

  private String text(int from, int to) {
    return layout.text().substring(from, to);
  }
}
