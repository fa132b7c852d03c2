package testfest.junit;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** One version of JUnit. Those that implement this are compiled with the tests. */
public interface Runner {
    /** Runs those tests of the classes that are wanted, each by its class and its method's name. */
    void run(List<Class<?>> classes, BiPredicate<Class<?>, String> isWanted, Tally tally);

    /** What came of them. */
    final class Tally {
        public int passed;
        public int skipped;
        /** What was thrown to have one skipped. */
        public final List<Throwable> excuses = new ArrayList<>();
        /** The first. */
        Throwable failure;

        public void fail(Throwable thrown) {
            failure = failure == null ? thrown : failure;
        }
    }
}
