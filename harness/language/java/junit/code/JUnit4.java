package testfest.runners;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import junit.framework.TestCase;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Result;
import org.junit.runner.RunWith;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import testfest.junit.Runner;

/** Has JUnit 4 run some tests. */
public final class JUnit4 implements Runner {
    @Override
    public void run(List<Class<?>> classes, BiPredicate<Class<?>, String> isWanted, Tally tally) {
        Filter filter = new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                return test.getMethodName() == null
                        ? test.getChildren().stream().anyMatch(this::shouldRun)
                        : isWanted.test(test.getTestClass(), test.getMethodName().split("[\\[( ]")[0]);
            }

            @Override
            public String describe() {
                return "one test method";
            }
        };
        JUnitCore core = new JUnitCore();
        core.addListener(new RunListener() {
            @Override
            public void testAssumptionFailure(Failure failure) {
                tally.passed -= failure.getDescription().isTest() ? 1 : 0;
                tally.excuses.add(failure.getException());
            }
        });
        classes.stream().filter(JUnit4::hasTests).forEach(type -> {
            org.junit.runner.Runner runner = Request.aClass(type).getRunner();
            try {
                filter.apply(runner);
            } catch (NoTestsRemainException none) {
                return;
            }
            Result result = core.run(runner);
            result.getFailures().forEach(failure -> tally.fail(failure.getException()));
            tally.passed += result.getRunCount();
            tally.skipped += result.getIgnoreCount();
        });
    }

    private static boolean hasTests(Class<?> type) {
        boolean isMarked = type.isAnnotationPresent(RunWith.class) || TestCase.class.isAssignableFrom(type);
        for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            isMarked |= Arrays.stream(owner.getDeclaredMethods()).anyMatch(it -> it.isAnnotationPresent(Test.class));
        }
        return isMarked && !Modifier.isAbstract(type.getModifiers());
    }
}
