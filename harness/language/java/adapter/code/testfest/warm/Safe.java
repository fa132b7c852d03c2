package testfest.warm;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The parts of the JDK that keep nothing from one case to the next, and reach nothing outside it. */
final class Safe {
    /** Each package, with the classes that may be used whole. */
    private static final Set<String> WHOLE = names(
        "java/lang/ Object String StringBuilder StringBuffer CharSequence Appendable Comparable Iterable Runnable"
            + " Cloneable AutoCloseable Enum Record Number Boolean Byte Character Short Integer Long Float Double Math"
            + " StrictMath Throwable Exception RuntimeException Error AssertionError ArithmeticException"
            + " ArrayIndexOutOfBoundsException ClassCastException CloneNotSupportedException IllegalArgumentException"
            + " IllegalStateException IncompatibleClassChangeError IndexOutOfBoundsException MatchException"
            + " NullPointerException NumberFormatException StringIndexOutOfBoundsException"
            + " UnsupportedOperationException",
        "java/io/ BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream"
            + " ByteArrayOutputStream Closeable DataInputStream DataOutputStream EOFException Flushable IOException"
            + " InputStream InputStreamReader OutputStream OutputStreamWriter PrintStream PrintWriter"
            + " PushbackInputStream PushbackReader Reader Serializable StreamTokenizer StringReader StringWriter"
            + " UncheckedIOException Writer",
        "java/math/ BigDecimal BigInteger MathContext RoundingMode",
        "java/nio/charset/ Charset StandardCharsets",
        "java/text/ DecimalFormat DecimalFormatSymbols NumberFormat ParseException",
        "java/util/ AbstractList AbstractMap$SimpleEntry ArrayDeque ArrayList Arrays BitSet Collection Collections"
            + " Comparator Deque DoubleSummaryStatistics EmptyStackException EnumMap EnumSet HashMap HashSet"
            + " InputMismatchException IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet LinkedList List"
            + " ListIterator Map Map$Entry NavigableMap NavigableSet NoSuchElementException Objects Optional"
            + " OptionalDouble OptionalInt OptionalLong PriorityQueue Queue Random Scanner Set SortedMap SortedSet"
            + " Stack StringJoiner StringTokenizer TreeMap TreeSet Vector",
        "java/util/concurrent/atomic/ AtomicBoolean AtomicInteger AtomicLong",
        "java/util/regex/ Matcher MatchResult Pattern",
        "java/util/stream/ DoubleStream IntStream LongStream Stream",
        "javax/xml/parsers/ DocumentBuilder DocumentBuilderFactory",
        "javax/xml/stream/ Location XMLInputFactory XMLStreamConstants XMLStreamException XMLStreamReader",
        "org/w3c/dom/ Attr CharacterData Document Element NamedNodeMap Node NodeList Text",
        "org/xml/sax/ InputSource SAXException");
    /** Each class, with the only members that may be used. */
    private static final Set<String> IN_PART = names(
        "java/lang/System. in out err setIn setOut setErr exit arraycopy lineSeparator currentTimeMillis nanoTime",
        "java/lang/Class. getName getSimpleName desiredAssertionStatus",
        "java/lang/invoke/LambdaMetafactory. metafactory altMetafactory",
        "java/lang/invoke/StringConcatFactory. makeConcat makeConcatWithConstants",
        "java/lang/runtime/ObjectMethods. bootstrap",
        "java/lang/runtime/SwitchBootstraps. typeSwitch enumSwitch",
        "java/util/Locale. ROOT ENGLISH US UK",
        "java/util/stream/Collectors. toList toCollection joining counting summingInt averagingInt averagingDouble");
    /** How those of their members begin that start threads, share state, show the adapter or get round it. */
    private static final String[] EXCEPTED = {"parallel", "intern", "getStackTrace", "wait", "newHash"};
    private static final Set<String> HASHING = names(" hashCode hash deepHashCode");
    private static final Set<String> VALUES = names("java/lang/ String Boolean Character Integer Long Double");

    private Safe() {}

    static boolean isWhole(String name) {
        return WHOLE.contains(name) || name.startsWith("java/util/function/");
    }

    static boolean mayHashAnIdentity(String owner, String method) {
        return HASHING.contains(method) && !VALUES.contains(owner);
    }

    /** The owner is null for one of the program's own classes, which may inherit the member. */
    static boolean allows(String owner, String member, String type) {
        if (owner == null) {
            return !member.equals("parallelStream") && !member.equals("getStackTrace");
        } else if (!isWhole(owner)) {
            return IN_PART.contains(owner + "." + member);
        }
        // A string would be the name of a file.
        boolean opensAFile = owner.startsWith("java/io/Print") && member.equals("<init>")
                && type.startsWith("(Ljava/lang/String;");
        for (String start : EXCEPTED) {
            if (member.startsWith(start)) {
                return false;
            }
        }
        return !opensAFile && !type.contains("ClassLoader");
    }

    private static Set<String> names(String... groups) {
        Set<String> names = new HashSet<>();
        for (String group : groups) {
            String[] words = group.split(" ");
            for (String word : Arrays.asList(words).subList(1, words.length)) {
                names.add(words[0] + word);
            }
        }
        return names;
    }
}
