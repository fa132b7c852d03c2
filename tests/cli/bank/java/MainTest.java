import org.junit.Test; public class MainTest { @Test public void twice() {} }
