import java.io.*;
import java.math.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.text.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;
import java.util.regex.*;
import java.util.stream.*;
import javax.xml.parsers.*;
import javax.xml.stream.*;
import javax.xml.transform.*;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import org.w3c.dom.*;
import org.xml.sax.InputSource;
import org.xml.sax.helpers.DefaultHandler;

/** Does what students' programs often do, so that the JVM lists the classes that this takes. */
public class Rehearsal {
    private static final String XML = "<?xml version='1.0'?><a b='1'><!-- c --><d>e &amp; f</d></a>";

    private enum Colour { RED, BLUE }

    public static void main(String[] args) throws Exception {
        read();
        print();
        collect();
        stream();
        xml();
    }

    private static InputStream bytes(String text) {
        return new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8));
    }

    private static void read() throws IOException {
        new Scanner(System.in).hasNextLine();
        Scanner scanner = new Scanner(bytes("1 2 3.5 word\nline\n"));
        System.out.println(scanner.nextInt() + scanner.nextLong() + scanner.nextDouble());
        System.out.println(scanner.next() + scanner.nextLine() + scanner.hasNext());
        new BufferedReader(new InputStreamReader(bytes("a\nb"))).lines().forEach(System.out::println);
        new StreamTokenizer(new StringReader("1 a")).nextToken();
        new StringTokenizer(new String(System.in.readAllBytes())).hasMoreTokens();
        new DataInputStream(bytes("a")).read();
        Files.readAllLines(Paths.get("Rehearsal.java"));
        Matcher matcher = Pattern.compile("(?i)^(\\w+|[^a-c]{1,2})\\s*?(?:\\d+)?\\b.*$").matcher("a 1");
        System.out.println(matcher.find() + Arrays.toString("a, b".trim().split("[,\\s]+")));
    }

    private static void print() {
        int number = XML.length();
        long large = number;
        char letter = XML.charAt(0);
        PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        out.printf("%d %5s %.2f %x %c %b%n", number, XML, 0.5, large, letter, true);
        Object colour = Colour.valueOf("RED");
        out.println("a" + number);
        out.println(number + " " + number);
        out.println("a" + colour + "b");
        out.println("a" + colour + "b" + colour + "c");
        out.println("a" + colour + "b" + number + "c" + colour + large + letter);
        out.println(new DecimalFormat("0.00").format(Math.sqrt(number)));
        out.println(new BigDecimal(BigInteger.TEN.pow(30)).divide(BigDecimal.TEN, RoundingMode.UP));
        out.println(new StringJoiner(",").add("a\nb".lines().findFirst().orElseThrow().repeat(2)));
        new IllegalArgumentException(new NumberFormatException()).printStackTrace(out);
        out.flush();
    }

    private static void collect() {
        List<Collection<Integer>> collections = List.of(new ArrayList<>(), new LinkedList<>(),
                new ArrayDeque<>(), new PriorityQueue<>(Comparator.reverseOrder()), new Stack<>(),
                new HashSet<>(), new LinkedHashSet<>(), new TreeSet<>(), new CopyOnWriteArrayList<>());
        for (Collection<Integer> collection : collections) {
            collection.addAll(Arrays.asList(3, 1, 2));
            collection.removeIf(Predicate.isEqual(1));
            List<Integer> copy = new ArrayList<>(Collections.unmodifiableCollection(collection));
            Collections.shuffle(copy, new Random(1));
            Collections.sort(copy);
            copy.sort(Comparator.<Integer>comparingInt(n -> -n).thenComparing(n -> n).reversed());
            System.out.println(copy.subList(0, 1) + " " + collection.stream().count());
        }
        List<Map<Colour, Integer>> maps = List.of(new HashMap<>(), new LinkedHashMap<>(),
                new TreeMap<>(), new EnumMap<>(Colour.class), new ConcurrentHashMap<>());
        for (Map<Colour, Integer> map : maps) {
            EnumSet.allOf(Colour.class).forEach(colour -> map.merge(colour, 1, Integer::sum));
            map.computeIfAbsent(Colour.RED, colour -> new AtomicInteger().incrementAndGet());
            map.forEach((colour, count) -> new BitSet().set(count));
            System.out.println(map.keySet() + " " + map.values() + map.entrySet().stream().count());
        }
        Arrays.sort(new int[] {2, 1});
    }

    private static void stream() {
        Supplier<Stream<String>> words = () -> Arrays.stream("b a c".split(" "));
        words.get().filter(word -> !word.isEmpty()).map(String::trim).collect(Collectors.toList());
        words.get().sorted().distinct().skip(1).limit(2).collect(Collectors.joining(" "));
        words.get().flatMap(Stream::of).collect(Collectors.toSet());
        words.get().collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
        words.get().collect(Collectors.toMap(word -> word, String::length));
        words.get().mapToInt(String::length).sum();
        words.get().mapToLong(String::length).max();
        words.get().mapToDouble(String::length).average();
        words.get().anyMatch(String::isEmpty);
        words.get().max(Comparator.comparing(String::length)).map(String::trim).ifPresent(word -> {});
        IntStream.range(0, 3).filter(n -> n > 0).map(n -> n + 1).boxed().toArray(Integer[]::new);
        IntStream.rangeClosed(0, 3).mapToObj(Integer::toString).reduce("", String::concat);
        XML.chars().toArray();
    }

    private static void xml() throws Exception {
        DocumentBuilder builder = DocumentBuilderFactory.newInstance().newDocumentBuilder();
        builder.parse(new InputSource(new StringReader(XML)));
        Element root = builder.parse(bytes(XML)).getDocumentElement();
        root.normalize();
        root.getElementsByTagName("d").item(0).getTextContent();
        root.getAttributes().item(0).getNodeValue();
        Document document = builder.newDocument();
        ((Element) document.appendChild(document.createElement("a"))).setAttribute("b", "c");
        Transformer transformer = TransformerFactory.newInstance().newTransformer();
        transformer.setOutputProperty(OutputKeys.INDENT, "yes");
        transformer.transform(new DOMSource(document), new StreamResult(System.out));
        SAXParserFactory.newInstance().newSAXParser().parse(bytes(XML), new DefaultHandler());
        XMLStreamReader reader = XMLInputFactory.newInstance().createXMLStreamReader(bytes(XML));
        while (reader.hasNext()) {
            reader.next();
        }
        XMLOutputFactory.newInstance().createXMLStreamWriter(new StringWriter()).writeEmptyElement("a");
    }
}
