package io.brprep.internal.source.client.login;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.brprep.internal.core.UnusableException;
import io.brprep.internal.document.Document;
import io.brprep.internal.document.Documents;
import io.brprep.internal.document.SyntaxException;
import java.util.List;

/** Parses YAML or JSON that holds credentials: an error gives the line but never quotes it. */
final class SecretDocument {
  private SecretDocument() {}

  /** The first document, or a null node if there is none. */
  static JsonNode parse(byte[] content, String source) {
    try {
      List<Document> documents = Documents.parse(Documents.decode(content));
      return documents.isEmpty() ? NullNode.getInstance() : documents.get(0).root();
    } catch (SyntaxException e) {
      String line = String.valueOf(e.getMessage()).replaceFirst("(?s):.*", "");
      throw new UnusableException(source + ": " + line + ": not valid YAML or JSON");
    }
  }
}
