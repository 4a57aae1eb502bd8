# Each case is the schema of one field, with values that a server admits and refuses there. With
# `stored`, the values are updates of that one. `rule` is short for a single validation rule.
# brprep must reach each verdict, and skip nothing; SuppliedDefinitionIT holds the server to them.

nullable:
  schema: {type: object, required: [a], properties: {a: {type: string, nullable: true, minLength: 1}}}
  admits: [{a: null}, {a: x}]
  refuses: [{}, {a: ""}]
nullableEnum:
  schema: {type: string, nullable: true, enum: [a]}
  admits: [a]
  refuses: [null, b]
numberEnum:
  schema: {type: number, enum: [1, 2.5]}
  admits: [1, 1.0, 2.5]
  refuses: [3, 2.25]
objectEnum:
  schema: {type: object, properties: {a: {type: integer}}, enum: [{a: 1}]}
  admits: [{a: 1}]
  refuses: [{a: 2}, {}]
exclusiveBounds:
  schema: {type: number, minimum: 0, exclusiveMinimum: true, maximum: 2, exclusiveMaximum: true}
  admits: [0.001, 1, 1.999]
  refuses: [0, 2, -0.5, "1"]
multipleOfWhole:
  schema: {type: integer, multipleOf: 5}
  admits: [0, 15, -5]
  refuses: [7]
multipleOfFraction:
  schema: {type: number, multipleOf: 0.1}
  admits: [0.3, 1.1]
  refuses: [0.35]
intOrString:
  schema: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}], pattern: "^[0-9]+%$"}
  admits: [5, 5%]
  refuses: [0.5, true, five, []]
unanchoredPattern:
  schema: {type: string, pattern: "b+$"}
  admits: [abb]
  refuses: [ba, "b\n"]
map:
  schema: {type: object, maxProperties: 2, additionalProperties: {type: integer, default: 1}}
  admits: [{a: 1, b: null}]
  refuses: [{a: x}, {a: 1, b: 2, c: 3}]
mapOfAnything:
  schema: {type: object, additionalProperties: true}
  admits: [{a: 1, b: [x], c: {}, d: null}]
  refuses: [{a: {undeclared: 1}}]
preservedFields:
  schema: {type: object, x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: object}}}
  admits: [{b: {c: [1]}}]
  refuses: [{a: {undeclared: 1}}, text]
preservedValue:
  schema: {x-kubernetes-preserve-unknown-fields: true}
  admits: [1, [{a: 1}], {a: {b: 1}}]
embedded:
  schema: {type: object, x-kubernetes-embedded-resource: true, properties: {data: {type: string}}}
  admits:
    - {apiVersion: v1, kind: ConfigMap}
    - {apiVersion: apps/v1, kind: Deployment, metadata: {name: "A:b", labels: {a: b}}}
  refuses:
    - {kind: ConfigMap}
    - {apiVersion: "", kind: ConfigMap}
    - {apiVersion: a/b/c, kind: ConfigMap}
    - {apiVersion: v1, kind: Config Map}
    - {apiVersion: v1, kind: ConfigMap, metadata: {name: a/b}}
    - {apiVersion: v1, kind: ConfigMap, metadata: {nmae: a}}
    - {apiVersion: v1, kind: ConfigMap, metadata: {labels: {a: b c}}}
twoKeys:
  schema: &ports
    type: array
    maxItems: 8
    x-kubernetes-list-type: map
    x-kubernetes-list-map-keys: [port, protocol]
    items:
      type: object
      required: [port]
      properties: {port: {type: integer}, protocol: {type: string, default: TCP}, name: {type: string, maxLength: 3}}
  admits: [[{port: 1}, {port: 1, protocol: UDP}]]
  refuses: [[{port: 1}, {port: 1, protocol: TCP}]]
allOf:
  schema: {type: integer, allOf: [{minimum: 2}, {maximum: 4}]}
  admits: [3]
  refuses: [1, 5]
anyOf:
  schema:
    type: object
    properties: &ab {a: {type: integer}, b: {type: integer}}
    anyOf: [{required: [a]}, {required: [b], properties: {b: {minimum: 5}}}]
  admits: [{a: 1}, {b: 5}, {a: 1, b: 5}]
  refuses: [{}, {b: 4}]
oneOf:
  schema: {type: object, properties: *ab, oneOf: [{required: [a]}, {required: [b]}]}
  admits: [{a: 1}, {b: 1}]
  refuses: [{}, {a: 1, b: 1}]
notItems:
  schema: {type: array, items: {type: string}, not: {items: {pattern: ^x}}}
  admits: [[xa, b]]
  refuses: [[xa, xb], []]
byteFormat:
  schema: {type: string, format: byte}
  admits: [YQ==, YWI=, YWJj, +/+/]
  refuses: [YQ, Y===, "YQ== ", "-_-_", ""]
unknownFormat:
  schema: {type: string, format: colour}
  admits: [anything]
  refuses: [[]]
passwordFormat:
  schema: {type: string, format: password}
  admits: [anything, []]

# Values are typed by their schema
dateTime:
  schema: {type: string, format: date-time}
  rule: self > timestamp('2026-03-01T00:00:00Z') && self.getHours() == 1
  admits: ["2026-03-01T03:00:00+02:00", "2026-03-01T01:00:00.25Z"]
  refuses: ["2026-03-01T01:00:00+02:00", "2026-03-01t01:00:00z", []]
date:
  schema: {type: string, format: date}
  rule: self.getDayOfWeek() == 0
  admits: ["2026-03-01"]
  refuses: ["2026-03-02", "2026-02-30"]
durationFormat:
  schema: {type: string, format: duration}
  rule: self.getMinutes() == 90
  admits: [1h30m]
  refuses: [30m]
bytes:
  schema: {type: string, format: byte, maxLength: 64}
  rule: self == b'abc' || size(self) == 1
  admits: [YWJj, YQ==]
  refuses: [YWI=]
double:
  schema: {type: number}
  rule: type(self) == double && self / 2.0 > 1
  admits: [3, 2.5]
  refuses: [2]
eitherType:
  schema: {x-kubernetes-int-or-string: true}
  rule: "type(self) == string ? self.endsWith('%') : self < 10"
  admits: [5%, 9]
  refuses: ["5", 10]
escapedNames:
  schema:
    type: object
    properties: {x-y: {type: integer}, a.b/c: {type: integer}, namespace: {type: integer}, d__e: {type: integer}}
  rule: self.x__dash__y + self.a__dot__b__slash__c + self.__namespace__ + self.namespace == self.d__underscores__e
  admits: [{x-y: 1, a.b/c: 2, namespace: 3, d__e: 9}]
  refuses: [{x-y: 1, a.b/c: 2, namespace: 3, d__e: 8}, {x-y: 1}]
mapKeys:
  schema: {type: object, maxProperties: 8, additionalProperties: {type: integer}}
  rule: "'a-b' in self && self['a-b'] == 1 && self.all(key, self[key] > 0) && size(self) < 3"
  admits: [{a-b: 1, c: 2}]
  refuses: [{a-b: 1, c: 0}, {c: 1}, {a-b: 1, c: 1, d: 1}]
nullIsAbsent:
  schema: {type: object, properties: {a: {type: string, nullable: true}}}
  rule: "!has(self.a)"
  admits: [{}, {a: null}]
  refuses: [{a: ""}]
setEquality:
  schema: &set {type: array, maxItems: 8, x-kubernetes-list-type: set, items: {type: string, maxLength: 8}}
  rule: self == ['a', 'b']
  admits: [[b, a]]
  refuses: [[a], [a, c]]
listEquality:
  schema: *set
  rule: "['a', 'b'] == self"
  admits: [[a, b]]
  refuses: [[b, a]]
setUnion:
  schema: *set
  rule: size(self + ['a']) == 2
  admits: [[a, b], [b]]
  refuses: [[a]]

# Functions
goDuration:
  schema: &text {type: string, maxLength: 32}
  rule: duration(self) == duration('90s')
  admits: [1.5m, +1m30s, 30s1m, 90000000µs, 090s, 90.s]
  refuses: ["90", 90S, 1m 30s, PT90S, "", 90s1ns, 9999999h]
matches:
  schema: *text
  rule: self.matches('b+$') && size(self) == 3
  admits: [abb, 😀bb]
  refuses: [bba, "ab\n"]
quantityOrder:
  schema: *text
  rule: quantity(self).isGreaterThan(quantity('1Ki')) && quantity(self).compareTo(quantity('2k')) <= 0
  admits: ["1025", 2k, "2e3"]
  refuses: [1Ki, "2001", 2K]
quantityArithmetic:
  schema: *text
  rule: quantity(self).add(1).sub(quantity('500m')).add(quantity('1k')).sub(1000) == quantity('1')
  admits: [500m, "0.5"]
  refuses: ["1"]
quantitySign:
  schema: *text
  rule: sign(quantity(self)) == -1 && quantity(self).asApproximateFloat() > -1.0
  admits: [-5m]
  refuses: [5m, "-2"]
isQuantity:
  schema: *text
  rule: isQuantity(self)
  admits: ["1", 1.Gi, +.5m, "1e-3", Gi, ".", "+"]
  refuses: ["", 1GB, "1e1.5", " 1", 1e, 1..2]
isInteger:
  schema: *text
  rule: quantity(self).isInteger() && quantity(self).asInteger() > 0
  admits: ["1", 1.5k, 200Gi, 10Ti, "1e3", 9E]
  refuses: [1000m, "1.0", 1.5Ki, 100Ti, "0.5", 10E]
strings:
  schema: *text
  rule: >-
    self.trim().lowerAscii().replace('b', 'c').upperAscii() == 'A,C' && self.split(',')[0] == ' A'
    && self.indexOf(',') == self.lastIndexOf(',') && self.substring(1, 2) == 'A' && self.charAt(1) == 'A'
    && '%s=%d'.format([self, 1]) == ' A,b =1' && strings.quote('a') == '"a"'
  admits: [" A,b "]
  refuses: ["a,d"]
join:
  schema: *set
  rule: self.join('-') == 'a-b'
  admits: [[a, b]]
  refuses: [[b, a]]
find:
  schema: *text
  rule: self.find('[0-9]+') == '12' && self.findAll('[0-9]*') == ['', '12', '3'] && self.findAll('[0-9]', 2) == ['1', '2']
  admits: [a12b3]
  refuses: [a12b, none]
listLibrary:
  schema: &numbers {type: array, maxItems: 8, items: {type: integer}}
  rule: self.isSorted() && self.sum() == 8 && self.min() == 1 && self.max() == 3 && self.indexOf(2) == 1 && self.lastIndexOf(2) == 2
  admits: [[1, 2, 2, 3]]
  refuses: [[3, 2, 2, 1], [1, 1, 3, 3]]
emptyList:
  schema: {type: array, maxItems: 8, items: {type: number}}
  rule: self.sum() + 1.0 > 2.0 || self.max() < 0.0
  admits: [[1.5], [-1]]
  refuses: [[]]
sets:
  schema: *numbers
  rule: sets.contains(self, [1]) && sets.intersects(self, [2, 9]) && !sets.equivalent(self, [2, 1])
  admits: [[1, 2, 3]]
  refuses: [[1, 2, 2], [2, 3]]
twoVariables:
  schema: *numbers
  rule: self.all(index, item, item == index) && self.transformList(index, item, item + index) == [0, 2]
  admits: [[0, 1]]
  refuses: [[1, 0]]
transformMaps:
  schema: *numbers
  rule: >-
    self.existsOne(index, item, item > 1) && self.transformMap(index, item, item * 2)[1] == 4
    && self.transformMapEntry(index, item, {item: index})[2] == 1
  admits: [[1, 2]]
  refuses: [[2, 3], [2]]
optionalIndex:
  schema: *numbers
  rule: self[?0].optFlatMap(first, self[?first]).or(optional.of(7)).value() == 7
  admits: [[], [5], [1, 7]]
  refuses: [[0]]
errorsInData:
  schema: *numbers
  rule: 6 / self[1] * self[0] > 0
  admits: [[1, 2]]
  refuses: [[1], [1, 0], [9223372036854775807, 1]]
errorIsAbsorbed:
  schema: *text
  rule: duration(self) > duration('1s') || int(self) > 1 || self == 'never'
  admits: [2s, "2", never]
  refuses: [always]
optionals:
  schema: {type: object, properties: {a: {type: object, properties: *ab}}}
  rule: self.?a.b.optMap(b, b + 1).orValue(2) == 2
  admits: [{}, {a: {}}, {a: {b: 1}}]
  refuses: [{a: {b: 2}}]

# Updates
transitionOnCreate:
  schema: {type: integer}
  rule: self > oldSelf
  admits: [1]
transition:
  schema: {type: integer}
  rule: self > oldSelf
  stored: 5
  admits: [6]
  refuses: [4, 5]
oldSelfInText:
  schema: *text
  rule: self != 'oldSelf' // and not oldSelf
  admits: [a]
  refuses: [oldSelf]
optionalOldSelfOnCreate:
  schema: &grows
    type: object
    properties: *ab
    x-kubernetes-validations: [{rule: "self.a > oldSelf.?a.orValue(10)", optionalOldSelf: true}]
  admits: [{a: 11}]
  refuses: [{a: 10}]
optionalOldSelf:
  schema: *grows
  stored: {a: 1}
  admits: [{a: 2}]
  refuses: [{a: 1}]
keyedEquality:
  schema: *ports
  rule: self == oldSelf
  stored: [{port: 1, name: a}, {port: 2}]
  admits: [[{port: 2}, {port: 1, name: a}]]
  refuses: [[{port: 2}, {port: 1, name: b}], [{port: 2}]]
nestedSetEquality:
  schema: {type: object, properties: {names: *set}}
  rule: self == oldSelf
  stored: {names: [a, b]}
  admits: [{names: [b, a]}]
  refuses: [{names: [a]}, {}]
ratchetedRule:
  schema: {type: object, properties: *ab}
  rule: self.a > 5
  stored: {a: 1, b: 1}
  admits: [{a: 1, b: 1}, {a: 6}]
  refuses: [{a: 1, b: 2}]
errorIsNotRatcheted:
  schema: *text
  rule: duration(self) > duration('1s')
  stored: 5min
  admits: [5m]
  refuses: [5min]
mistypedValueFailsItsRule:
  schema: *text
  rule: self != ''
  stored: 3600
  admits: [1h]
  refuses: [3600]
itemWithoutKeyHasNoTwin:
  schema: *ports
  stored: [{name: a}]
  refuses: [[{name: a}]]
ratchetedKeyedItem:
  schema: *ports
  stored: [{port: 1, name: too-long}, {port: 2}]
  admits: [[{port: 3}, {port: 1, name: too-long}]]
  refuses: [[{port: 3, name: too-long}]]
reorderedSetHasChanged:
  schema: *set
  stored: [a, far-too-long]
  admits: [[a, far-too-long]]
  refuses: [[far-too-long, a]]
storedRepeat:
  schema: *set
  stored: [a, a]
  admits: [[b, b]]
preservedFieldsAreNeverUnchanged:
  schema: {type: object, x-kubernetes-preserve-unknown-fields: true, required: [a], properties: *ab}
  stored: {undeclared: 1}
  admits: [{a: 1}]
  refuses: [{undeclared: 1}]
