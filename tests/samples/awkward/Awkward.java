import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Scanner;
import java.util.Set;

/** Does what the first word of its input says. A class that is not used is not loaded. */
public class Awkward {
    static int runs;

    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES, STARS, MOONS, SUNS }

    public static void main(String[] args) throws IOException {
        Scanner input = new Scanner(System.in);
        String what = input.next();
        System.out.printf("%s %d %.1f é %s%n", what, runs++, input.nextInt() / 2.0, List.of(args));
        switch (what) {
            case "unflushed": new PrintWriter(System.out).println("lost"); break;
            case "closes": System.out.close(); System.in.close(); System.out.println("lost"); break;
            case "swaps": System.setOut(System.err); System.out.println("aside"); break;
            case "exits": try { System.exit(0); } finally { System.out.println("lost"); } break;
            case "values": System.out.println(new HashSet<>(List.of(List.of(1), "b", 2.5))); break;
            case "looks": System.out.println(new HashMap<>(Map.of(Suit.CLUBS, 1)).get(Suit.CLUBS)); break;
            case "byte": System.out.write('x'); break;
            case "identity": Set<Suit> suits = new HashSet<>(List.of(Suit.values())); System.out.println(suits); break;
            case "property": Property.run(); break;
            case "locale": Country.run(); break;
            case "thread": Late.run(); break;
            case "hook": Hook.run(); break;
            case "file": Litter.run(); break;
            case "descriptor": Raw.run(); break;
            default: break;
        }
    }

    static class Property {
        static void run() {
            System.out.println(System.setProperty("seen", "yes"));
        }
    }

    static class Country {
        static void run() {
            Locale.setDefault(Locale.GERMANY);
        }
    }

    static class Late {
        static void run() {
            new Thread(() -> System.out.println("late")).start();
        }
    }

    static class Hook {
        static void run() {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("last")));
        }
    }

    static class Litter {
        static void run() throws IOException {
            System.out.println(new File("seen").createNewFile());
        }
    }

    static class Raw {
        static void run() throws IOException {
            new FileOutputStream(FileDescriptor.out).write('\n');
        }
    }
}
