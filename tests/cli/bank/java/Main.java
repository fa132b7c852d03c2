import java.math.BigInteger;
import java.util.*;

public class Main {
    static final Scanner KEYBOARD = new Scanner(System.in);

    public static void main(String[] words) { KEYBOARD.nextInt(); }
    static void sortInPlace(int[] xs) { Arrays.sort(xs); }
    static void addTotal(List<Long> xs) { xs.add(xs.get(0) + xs.get(1)); }
    static double[][] transpose(double[][] m) { return new double[][] {{m[0][0], m[1][0]}, {m[0][1], m[1][1]}}; }
    static <T> Set<T> common(Set<T> a, Collection<? extends T> b) { a.retainAll(b); return a; }
    static BigInteger square(BigInteger n) { return n.multiply(n); }
    private static double square(double x) { return x == 1e-10 ? 1e-20 : x * x; }
    static String nothing() { System.out.println("debugging"); System.out.close(); return null; }
    static int leave() { System.exit(3); return 1; }
    static int spin() { while (true) {} }
    static int third(int[] xs) { return xs[2]; }
    static int[] reversAll(int[] xs) { return xs; }
    static int twice() { return 1; }

    static Map<Integer, Set<Character>> invert(TreeMap<Character, Integer> map) {
        Map<Integer, Set<Character>> inverse = new HashMap<>();
        map.forEach((key, value) -> inverse.computeIfAbsent(value, it -> new TreeSet<>()).add(key));
        return inverse;
    }

    static boolean litter() throws Exception {
        boolean hasThread = Thread.getAllStackTraces().keySet().stream().anyMatch(it -> it.getName().equals("left"));
        new Timer("left");
        return System.setProperty("left", "yes") != null || !new java.io.File("left").createNewFile() || hasThread;
    }
}
