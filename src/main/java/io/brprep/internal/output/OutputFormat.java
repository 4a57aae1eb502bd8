package io.brprep.internal.output;

/** The values of {@code -o}. */
public enum OutputFormat {
  TEXT,
  WIDE,
  TABLE,
  JSON,
  MARKDOWN,
  SARIF,
  JUNIT;

  public Renderer renderer() {
    return renderer(Presentation.PLAIN);
  }

  public Renderer renderer(Presentation presentation) {
    return switch (this) {
      case TEXT -> new TextRenderer(false, presentation);
      case WIDE -> new TextRenderer(true, presentation);
      case TABLE -> new TableRenderer(presentation);
      case JSON -> new JsonRenderer();
      case MARKDOWN -> new MarkdownRenderer(presentation);
      case SARIF -> new SarifRenderer();
      case JUNIT -> new JunitRenderer(presentation.thresholds());
    };
  }
}
