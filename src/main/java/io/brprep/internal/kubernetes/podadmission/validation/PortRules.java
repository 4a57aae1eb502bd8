package io.brprep.internal.kubernetes.podadmission.validation;

import io.brprep.internal.document.Cursor;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The rules for a container's ports. */
final class PortRules {
  private static final int LAST_PORT = 65535;
  private static final int LONGEST_NAME = 15;
  private static final Pattern NAME = Pattern.compile("(?=.*[a-z])[a-z0-9]+(-[a-z0-9]+)*");
  private static final String A_NAME =
      "a port's name: at most 15 lower-case letters, digits and single hyphens, with a letter";

  private PortRules() {}

  static void check(Cursor container, Faults faults) {
    List<Cursor> ports = container.field("ports").items();
    faults.distinct(ports.stream().map(port -> port.field("name")));
    for (Cursor port : ports) {
      faults.knowsOnly(port, List.of("name", "containerPort", "hostPort", "hostIP", "protocol"));
      faults.optional(port.field("name"), PortRules::isName, A_NAME);
      checkNumber(port.field("containerPort"), faults);
      faults.within(port.field("hostPort"), 0, LAST_PORT);
      faults.oneOf(port.field("protocol"), "TCP", "UDP", "SCTP");
    }
  }

  /** Containers that run at the same time cannot share a port of the node. */
  static void checkHostPorts(List<Cursor> containers, Faults faults) {
    Set<List<Object>> taken = new HashSet<>();
    for (Cursor container : containers) {
      for (Cursor port : container.field("ports").items()) {
        long number = port.field("hostPort").integer().orElse(0L);
        String protocol = port.field("protocol").text().orElse("TCP");
        if (number != 0
            && !taken.add(List.of(number, protocol, port.field("hostIP").textOrEmpty()))) {
          faults.refuse(port.field("hostPort"), number + " is used twice");
        }
      }
    }
  }

  /** The port of a probe or a hook. */
  static void checkNumberOrName(Cursor port, Faults faults) {
    if (port.node().isTextual()) {
      faults.required(port, PortRules::isName, A_NAME);
    } else {
      checkNumber(port, faults);
    }
  }

  static void checkNumber(Cursor port, Faults faults) {
    if (!port.exists()) {
      faults.refuse(port, "is required");
    }
    faults.within(port, 1, LAST_PORT);
  }

  private static boolean isName(String name) {
    return name.length() <= LONGEST_NAME && NAME.matcher(name).matches();
  }
}
