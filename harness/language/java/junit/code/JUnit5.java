package testfest.runners;

import java.util.List;
import java.util.function.BiPredicate;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import testfest.junit.Runner;

/** Has JUnit 5 run some tests. */
public final class JUnit5 implements Runner {
    @Override
    public void run(List<Class<?>> classes, BiPredicate<Class<?>, String> isWanted, Tally tally) {
        PostDiscoveryFilter filter = test -> FilterResult.includedIf(test.getSource()
                .filter(MethodSource.class::isInstance)
                .map(MethodSource.class::cast)
                .map(it -> isWanted.test(it.getJavaClass(), it.getMethodName()))
                .orElse(true));
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request().filters(filter);
        classes.forEach(type -> request.selectors(DiscoverySelectors.selectClass(type)));
        LauncherConfig config = LauncherConfig.builder()
                .enableTestEngineAutoRegistration(false)
                .enableTestExecutionListenerAutoRegistration(false)
                .addTestEngines(new JupiterTestEngine())
                .build();
        LauncherFactory.create(config).execute(request.build(), new TestExecutionListener() {
            @Override
            public void executionSkipped(TestIdentifier test, String reason) {
                tally.skipped++;
            }

            @Override
            public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (result.getStatus() == TestExecutionResult.Status.FAILED) {
                    tally.fail(result.getThrowable().orElseGet(AssertionError::new));
                } else if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
                    tally.excuses.add(result.getThrowable().orElseGet(Error::new));
                } else if (test.isTest()) {
                    tally.passed++;
                }
            }
        });
    }
}
