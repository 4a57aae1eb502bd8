package io.brprep.internal.kubernetes.schema;

import com.fasterxml.jackson.databind.JsonNode;

/** The JSON types that a schema can ask for. */
public enum Type {
  OBJECT("an object"),
  LIST("a list"),
  STRING("a string"),
  INTEGER("an integer"),
  NUMBER("a number"),
  BOOLEAN("true or false"),
  INT_OR_STRING("an integer or a string"),
  ANY("any value");

  private final String description;

  Type(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }

  public boolean admits(JsonNode value) {
    return switch (this) {
      case OBJECT -> value.isObject();
      case LIST -> value.isArray();
      case STRING -> value.isTextual();
      case INTEGER -> value.isIntegralNumber();
      case NUMBER -> value.isNumber();
      case BOOLEAN -> value.isBoolean();
      case INT_OR_STRING -> value.isIntegralNumber() || value.isTextual();
      case ANY -> true;
    };
  }
}
