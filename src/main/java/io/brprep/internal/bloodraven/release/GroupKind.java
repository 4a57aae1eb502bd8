package io.brprep.internal.bloodraven.release;

/** The names by which the API knows a failover group. */
public final class GroupKind {
  public static final String API_GROUP = "shipstream.io";
  public static final String KIND = "MysqlFailoverGroup";
  public static final String PLURAL = "mysqlfailovergroups";
  public static final String DEFINITION = PLURAL + "." + API_GROUP;

  private GroupKind() {}

  /** What follows the API group in an apiVersion. */
  public static String versionIn(String apiVersion) {
    return apiVersion.substring(apiVersion.indexOf('/') + 1);
  }
}
