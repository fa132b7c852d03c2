import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/**
 * Compiles the adapter and has it examine the submission. It is run from source, so that one JVM
 * and one warm compiler do all the work.
 */
final class Bootstrap {
    private Bootstrap() {}

    public static void main(String[] arguments) throws Exception {
        File classes = new File(".testfest/classes/adapter");
        List<String> words = new ArrayList<>(List.of("-d", classes.getPath()));
        // No class of the submission may be taken for one of ours, or for a plug-in of javac.
        words.addAll(List.of("-cp", classes.getPath(), "-proc:none", "-XDstringConcat=inline"));
        for (File source : new File(".testfest/testfest").listFiles()) {
            words.add(source.getPath());
        }
        classes.mkdirs();
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, words.toArray(new String[0])) != 0) {
            System.exit(1);
        }
        URL[] path = {classes.toURI().toURL()};
        ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
        loader.loadClass("testfest.Examiner").getMethod("examine").invoke(null);
    }
}
